// A backup of five changed files, beside shell scripts that stage, scan, commit and push. Remotes are local.
import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backup } from '../../dist/index.cjs';
import { compare, execute, onPath, ROOT, scratch, WAYBILL, withPeakMemory } from '../measure.mjs';

const fileAt = (cwd, index) => join(cwd, `folder${index % 100}`, `note${index}.md`);
const prose = (seed) => `Notes ${seed}: the nightly job ran on time, and 배포는 예정대로 끝났다.\n`.repeat(30);

async function repositoryOf(files) {
  const { cwd: home, env } = scratch();
  const cwd = join(home, 'notes');
  for (let folder = 0; folder < 100; folder++) mkdirSync(join(cwd, `folder${folder}`), { recursive: true });
  for (let index = 0; index < files; index++) writeFileSync(fileAt(cwd, index), prose(index));
  writeFileSync(
    join(home, '.gitconfig'),
    '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nautoDetach = false\n',
  );
  const setUp =
    'git init -qb main && git add -A && git commit -qm first && git gc -q && git init -q --bare ../origin.git';
  // Files that are as new as the index are read again by every `git status`.
  await execute(['sh', '-c', `sleep 1; ${setUp} && git remote add origin ../origin.git && git push -qu origin main`], {
    cwd,
    env,
  });
  const before = (round) => {
    for (let change = 0; change < 5; change++) appendFileSync(fileAt(cwd, (round * 5 + change) * 37), prose(round));
  };
  return { cwd, env, before };
}

const script = (scan) => ['sh', '-c', `git add -A && ${scan} && git commit -qm backup && git push -q`];
const rules = JSON.stringify({ rules: [{ id: '@secretlint/secretlint-rule-preset-recommend' }] });
const secretlint = `git diff --cached --name-only | xargs ${join(ROOT, 'node_modules/.bin/secretlint')} --secretlintrcJSON '${rules}'`;

for (const files of [5000, 50_000]) {
  const library = await repositoryOf(files);
  const cases = [
    ...(onPath('gitleaks') ? [['shell, git and gitleaks', script('gitleaks protect --staged --no-banner')]] : []),
    ['shell, git and secretlint', script(secretlint)],
    ['shell and git, no scan', script('true')],
    ['waybill backup', [...WAYBILL, 'backup']],
    ['waybill backup --mode commit', [...WAYBILL, 'backup', '--mode', 'commit']],
  ];
  const entries = [];
  for (const [name, command] of cases) entries.push({ name, command, ...(await repositoryOf(files)) });
  entries.push({ ...library, name: 'backup() as a library call', call: () => backup(library) });
  entries.push({
    ...library,
    before: undefined,
    name: 'waybill backup, nothing changed',
    command: [...WAYBILL, 'backup'],
  });
  await compare(`Backup of 5 changed files among ${files}`, entries);
}

const large = await repositoryOf(1000);
for (let file = 0; file < 11; file++) {
  const half = randomBytes(47 * 2 ** 20);
  writeFileSync(
    join(large.cwd, `large${file}`),
    file % 2 ? half.toString('hex').replace(/.{99}./g, '$&\n') : Buffer.concat([half, randomBytes(half.length)]),
  );
}
const { ms, megabytes } = withPeakMemory(['backup'], large);
console.log(`\nA change of 1 GiB in 11 files: ${(ms / 1000).toFixed(1)} s, ${megabytes} MB at most`);
