// What one publish costs against a bare Node start, in a small wiki and a large one, and what many pages cost at once.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, compare, scratch, WAYBILL, withPeakMemory } from '../measure.mjs';

const PAGES = 2000;
const PUBLISH = ['publish', 'doc', '--viewers', '김민수'];
const PROSE = '분기 **예산안**을 검토했습니다. The plan ships in May, see `notes`.\n\n'.repeat(20);

function wikiOf(pages) {
  const place = scratch();
  const write = (name, version) => writeFileSync(join(place.cwd, name), `# ${name} ${version}\n\n${PROSE}`);
  mkdirSync(join(place.cwd, '.waybill'));
  writeFileSync(join(place.cwd, '.waybill/waybill.yaml'), 'people: [{ name: 김민수, email: minsu@example.com }]\n');
  const files = Array.from({ length: pages }, (_, index) => `${index}.md`);
  for (const file of files) write(file, 'first');
  const filled = withPeakMemory([...PUBLISH, ...files], place);
  return { ...place, filled, command: [...WAYBILL, ...PUBLISH, '0.md'], before: (round) => write('0.md', round) };
}

const [small, large] = [wikiOf(10), wikiOf(PAGES)];
await compare('Publishing one page, with its proof', [
  { ...small, ...BARE_NODE, before: undefined },
  { ...small, name: 'an edit, in a wiki of 10' },
  { ...large, name: `an edit, in a wiki of ${PAGES}` },
  { ...small, name: 'unchanged', before: undefined },
]);
console.log(`\n${PAGES} pages in one command: ${large.filled.ms} ms, ${large.filled.megabytes} MB at the peak`);
