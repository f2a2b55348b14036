import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { BIN, scratchHome, start, writeFiles } from '../support/home.js';
import { scratchRepository } from '../support/repository.js';

const PATIENCE = { timeout: 30_000, interval: 50 };
const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

/** Makes each push wait at the remote until `open` is called. */
function holdPushes(repo) {
  const [arrived, go] = [join(repo.user, 'arrived'), join(repo.user, 'go')];
  repo.hook(
    repo.remote,
    'pre-receive',
    `echo >> ${arrived}; while [ ! -e ${go} ] && [ -d ${repo.user} ]; do sleep 0.05; done`,
  );
  return {
    arrival: () => vi.waitFor(() => statSync(arrived), PATIENCE),
    open: () => writeFileSync(go, ''),
    count: () => readFileSync(arrived).length,
  };
}

async function settled(repo) {
  return vi.waitFor(async () => {
    const receipt = await repo.waybill('backup', 'status');
    expect(receipt.status).not.toBe('started');
    return receipt;
  }, PATIENCE);
}

test('--background returns while the push still runs, and later requests coalesce without missing a change', async () => {
  const repo = scratchRepository();
  const pushes = holdPushes(repo);
  repo.write({ 'a.md': 'first' });
  expect((await repo.waybill('backup', '--background')).status).toBe('started');
  expect((await repo.waybill('backup', 'status')).status).toBe('started');
  await pushes.arrival();
  for (const text of ['second', 'third', 'last']) {
    repo.write({ 'a.md': text });
    await repo.waybill('backup', '--background');
  }
  pushes.open();
  const { status, items } = await settled(repo);
  expect([status, repo.saved(items[0].ref)['a.md'], pushes.count()]).toEqual(['done', 'last', 2]);
});

test('a run in the foreground waits its turn, and ends only when its own change is there', async () => {
  const repo = scratchRepository();
  const pushes = holdPushes(repo);
  repo.write({ 'a.md': 'first' });
  const first = repo.waybill('backup', '--mode', 'commit');
  await pushes.arrival();
  repo.write({ 'a.md': 'second' });
  const others = [1, 2, 3].map(() => repo.waybill('backup', '--mode', 'commit'));
  pushes.open();
  const { items } = await Promise.race(others);
  expect(repo.saved(items[0].id)['a.md']).toBe('second');
  expect((await Promise.all([first, ...others])).map(({ status }) => status).sort()).toEqual([
    'done',
    'done',
    'unchanged',
    'unchanged',
  ]);
});

test('a failure in the background shows in the status and the log', async () => {
  const repo = scratchRepository();
  rmSync(repo.remote, { recursive: true });
  writeFiles(repo.home, { 'logs/backup.log': 'x'.repeat(2 ** 20) });
  await repo.waybill('backup', '--background');
  expect((await settled(repo)).status).toBe('failed');
  expect(JSON.parse(readFileSync(join(repo.home, 'logs/backup.log'), 'utf8'))).toMatchObject({
    path: repo.dir,
    status: 'failed',
  });
  expect(readdirSync(join(repo.home, 'logs'))).toEqual(['backup.log', 'backup.log.1']);
});

test.each(['snapshot', 'commit'])(
  'in mode %s, the run after a kill -9 around any git command works, on the same branch',
  async (mode) => {
    const repo = scratchRepository();
    repo.write({ 'a.md': 'start' });
    const { ref } = (await repo.waybill('backup', '--mode', mode)).items[0];
    // A git that kills its whole process group, before or after the named command. Killed in the middle, git leaves its locks.
    const script = `#!/bin/sh
    case " $* " in *" $AT "*) [ "$WHEN" = after ] && ${REAL_GIT} "$@"; [ -n "$LOCKS" ] && touch $LOCKS; kill -9 0;; esac
    exec ${REAL_GIT} "$@"`;
    writeFiles(repo.user, { 'bin/git': script });
    chmodSync(join(repo.user, 'bin/git'), 0o755);
    const [stage] = readdirSync(join(repo.dir, '.git/waybill'));
    const points = [
      ['before', 'update-index', `.git/waybill/${stage}/index.lock`],
      ['after', 'update-index'],
      ['after', 'fast-import'],
      ['before', 'push'],
      ['after', 'push'],
      ...(mode === 'commit'
        ? [
            ['before', 'update-ref', '.git/HEAD.lock .git/refs/heads/main.lock'],
            ['after', 'update-ref'],
          ]
        : []),
    ];
    for (const [WHEN, AT, LOCKS = ''] of points) {
      repo.write({ 'a.md': `${WHEN} ${AT}`, [`${WHEN}-${AT}`]: '' });
      const env = { ...repo.env, PATH: `${join(repo.user, 'bin')}:${repo.env.PATH}`, WHEN, AT, LOCKS };
      expect((await repo.launch(['backup', '--mode', mode], { env, detached: true }).ended).code).toBe(null);
      if (AT === 'push') expect((await repo.waybill('backup', 'status')).status).toBe('unknown');

      const { items } = await repo.waybill('backup', '--mode', mode);
      expect([items[0].ref, repo.saved(ref)['a.md']]).toEqual([ref, `${WHEN} ${AT}`]);
      expect(existsSync(join(repo.dir, '.git/index.lock'))).toBe(false);
      if (mode === 'commit') expect(repo.git('status', '--porcelain')).toBe('');
    }
  },
);

test('the run after a kill -9 in the middle of --init works', async () => {
  const { user, dir, env, write, launch, waybill } = scratchHome();
  write({ 'a.md': 'a' });
  // It leaves what a killed `git init` does, in the folder that it was given.
  const script = `#!/bin/sh
  case " $* " in *" init "*) for last; do :; done; case "$last" in /*) mkdir -p "$last"; cd "$last";; esac
    mkdir -p .git; touch .git/config.lock; kill -9 0;; esac
  exec ${REAL_GIT} "$@"`;
  writeFiles(user, { 'bin/git': script });
  chmodSync(join(user, 'bin/git'), 0o755);
  const options = { env: { ...env, PATH: `${join(user, 'bin')}:${env.PATH}` }, detached: true };
  expect((await launch(['backup', '--init'], options).ended).code).toBe(null);
  expect((await waybill('backup', '--init')).items).toMatchObject([{ status: 'done', files: 1 }]);
  expect(readdirSync(dir).sort()).toEqual(['.git', 'a.md']);
});

test('when files cannot be written, as on a full disk, it fails with nothing changed, and the next run catches up', async () => {
  const repo = scratchRepository();
  await repo.waybill('backup');
  repo.write({ 'large.txt': Array.from({ length: 40_000 }, () => Math.random()).join('\n') });
  const head = repo.git('rev-parse', 'HEAD');
  const limited = [
    '-c',
    'trap "" XFSZ; ulimit -f 200; exec "$@"',
    'sh',
    process.execPath,
    BIN,
    'backup',
    '--mode',
    'commit',
  ];
  expect((await start('sh', limited, { cwd: repo.dir, env: repo.env }).ended).code).toBe(1);
  expect(repo.git('rev-parse', 'HEAD')).toBe(head);
  expect((await repo.waybill('backup', '--mode', 'commit')).items[0]).toMatchObject({
    status: 'done',
    ref: 'refs/heads/main',
  });
});

test('a blob that git pruned since the last run is made again', async () => {
  const repo = scratchRepository();
  repo.hook(repo.remote, 'pre-receive', 'exit 1');
  repo.write({ 'a.md': 'a' });
  execFileSync('touch', ['-t', '202001010000', join(repo.dir, 'a.md')]);
  await repo.waybill('backup');
  repo.git('update-ref', '-d', repo.git('for-each-ref', '--format=%(refname)', 'refs/waybill'));
  repo.git('prune');
  repo.hook(repo.remote, 'pre-receive', 'exit 0');
  expect((await repo.waybill('backup')).status).toBe('done');
});
