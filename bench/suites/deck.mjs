// Building a deck from Markdown, beside pandoc where it is installed. Each run writes a new file.
// pandoc's highlighting is off: waybill has none, and loading it costs pandoc more than the whole job.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BARE_NODE, compare, onPath, scratch, WAYBILL, withPeakMemory } from '../measure.mjs';

const BODIES = [
  (n) => [1, 2, 3, 4, 5].map((item) => `- 항목 ${n}.${item}은 **중요한** 내용을 담는다, in two languages`).join('\n'),
  (n) =>
    `| 이름 | Count | Note |\n|---|--:|---|\n${[1, 2, 3, 4].map((row) => `| 행 ${row} | ${n * row} | steady |`).join('\n')}`,
  (n) => `${`Topic ${n} is explained in a sentence of ordinary length. `.repeat(4)}\n\n::: notes\n천천히 말한다.\n:::`,
  (n) => `\`\`\`js\nconst total = add(${n}, 1);\nconsole.log(total);\n\`\`\``,
];

const place = scratch();
function talk(slides) {
  const topics = Array.from({ length: slides }, (_, n) => `## 주제 ${n}\n\n${BODIES[n % BODIES.length](n)}\n`);
  writeFileSync(join(place.cwd, `${slides}.md`), topics.join('\n'));
  return `${slides}.md`;
}

for (const slides of [14, 200]) {
  const file = talk(slides);
  const build = (name) => [...WAYBILL, 'deck', 'build', file, '-o', `${slides}-${name}.pptx`];
  const pandoc = {
    name: 'pandoc',
    command: ['pandoc', file, '--slide-level=2', '--syntax-highlighting=none', '-o', 'pandoc.pptx'],
  };
  await compare(
    `A deck of ${slides} slides`,
    [
      ...(onPath('pandoc') ? [pandoc] : []),
      { name: 'waybill deck build', command: build },
      { name: 'the same, unchanged', command: build(0) },
      BARE_NODE,
    ],
    { rounds: 9, ...place },
  );
}

console.log('\n### Ten times the slides\n\n| slides | ms | peak MB |\n|--:|--:|--:|');
for (const slides of [200, 2000]) {
  const { ms, megabytes } = withPeakMemory(['deck', 'build', talk(slides)], place);
  console.log(`| ${slides} | ${ms} | ${megabytes} |`);
}
