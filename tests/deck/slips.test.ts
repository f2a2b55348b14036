import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PIXEL } from '../builders/slides.js';
import { build } from './build-markdown.js';

const TOPICS = readFileSync(new URL('../../examples/talk.md', import.meta.url), 'utf8').split(/\n(?=## )/);
const SLIPS = [
  ...[
    '**',
    '`',
    '```',
    '\n',
    '\n\n',
    '|',
    '[',
    '<sup>',
    '<!--',
    '\n::: columns\n',
    '\n> ',
    '\n- [x] ',
    '\t',
    '\n---\n',
  ],
  ...['&#xD800;', '😀', '![](p.png)', 'W'.repeat(70), '가'.repeat(50), '긴 문장 '.repeat(30), 'it is '.repeat(60)],
];
const LOOKS = ['', '---\nfonts: { body: Consolas, code: Verdana }\n---\n', '---\nmarp: true\ntheme: projector\n---\n'];

test('a talk with slips in it is built, or refused with its line', async () => {
  const slips = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...SLIPS)), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...LOOKS), fc.constantFrom(...TOPICS), slips, async (look, topic, edits) => {
      const letters = [...topic];
      for (const [at, slip] of edits) letters.splice(at % letters.length, 0, slip);
      const { status, message, items } = await build(look + letters.join(''), { 'p.png': PIXEL });
      if (status === 'invalid') expect(message).toMatch(/talk\.md, line \d+: /);
      else expect(status, message ?? items[0]?.message).toBe('done');
    }),
    { seed: 12, numRuns: 60 },
  );
});
