// How much the screen finds and how often it is wrong, beside secretlint alone. `SHOW=1` lists our mistakes.
// A batch is a file NAME-batch.mjs in bench/corpus/ that exports SECRETS and HARMLESS. BENCH_ONLY, a pattern, picks batches.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CONTEXTS, corpus } from '../corpus/index.mjs';
import { secretlint } from '../corpus/peers.mjs';
import { execute, scratch, WAYBILL } from '../measure.mjs';

const place = { ...scratch(), exits: [0, 1] };
const SCANNERS = {
  async waybill(folder) {
    const { items } = JSON.parse(await execute([...WAYBILL, 'scan', folder, '--json'], place));
    return items.filter(({ status }) => status === 'failed').map(({ path }) => basename(path));
  },
  async secretlint(folder) {
    await execute(secretlint(place, folder, '--format', 'json', '--output', 'report.json'), place);
    const results = JSON.parse(readFileSync(join(place.cwd, 'report.json'), 'utf8'));
    return results.filter(({ messages }) => messages.length > 0).map(({ filePath }) => basename(filePath));
  },
};

async function measure(folder, templates, shouldFlag) {
  const files = corpus(templates, folder);
  mkdirSync(join(place.cwd, folder));
  for (const { name, content } of files) writeFileSync(join(place.cwd, folder, name), content);
  const columns = [...Object.keys(CONTEXTS), 'all'];
  console.log(`\n### Flagged: ${folder}, ${templates.length} kinds\n`);
  console.log(`| | ${columns.join(' | ')} |\n|---|${'--:|'.repeat(columns.length)}`);
  for (const [scanner, flaggedIn] of Object.entries(SCANNERS)) {
    const flagged = new Set(await flaggedIn(folder));
    const shares = columns.map((column) => {
      const some = files.filter(({ context }) => column === 'all' || context === column);
      return `${((100 * some.filter(({ name }) => flagged.has(name)).length) / some.length).toFixed(1)}%`;
    });
    console.log(`| ${scanner} | ${shares.join(' | ')} |`);
    if (!process.env.SHOW || scanner !== 'waybill') continue;
    for (const { name, template } of files) if (flagged.has(name) !== shouldFlag) console.error(name, template);
  }
}

const only = new RegExp(process.env.BENCH_ONLY ?? '');
for (const file of readdirSync(new URL('../corpus', import.meta.url))) {
  const batch = file === 'cases.mjs' ? 'tuned' : /^(.+)-batch\.mjs$/.exec(file)?.[1];
  if (!batch || !only.test(batch)) continue;
  const { SECRETS, HARMLESS } = await import(`../corpus/${file}`);
  await measure(`${batch}-secrets`, SECRETS, true);
  await measure(`${batch}-harmless`, HARMLESS, false);
}
