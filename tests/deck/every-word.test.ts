import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PIXEL } from '../builders/slides.js';
import { build } from './build-markdown.js';

// Each @ becomes a word of its own.
const FORMS = [
  ...['# @', '## @', '### @', '@', '- @', '  - @', '7. @', '0. @', '> @', '> ## @', '    @', '@\n===', '@\n\n---'],
  ...['```\n@\n```', '- ```\n  @\n  ```', '| @ |\n|---|\n| @ |', '<p>@</p>', '[@](https://example.com "@")'],
  ...['<!-- @ -->', '::: notes\n@\n:::', '<!-- _footer: @ -->', '![bg left @](p.png)', '![w:30 @](p.png){width=5%} @'],
  '## @\n@\n### @\n@\n### @\n- @\n- @\n\n---',
  '## @\n> @\n> — @\n\n---',
  '## @\n> @\n\n@\n\n---',
  '## @\n- **1%** @\n- **$2**: @ *@*\n\n@\n\n---',
  '::: columns\n@\n::: column\n## @\n@\n:::\n::: {.column width=60%}\n- @\n:::\n@\n:::',
  '::: incremental\n- @\n:::\n\n. . .',
  '## @ {.wide}\n[@]{.mark}',
  '@[^a] @[^b]',
  '[^a]: @\n    @\n\n    @',
  '| @[^b] |\n|---|\n| @ |\n\n: @',
  '[^b]: @',
  '@\n: @\n  @\n: @',
  '```chart\ntitle: @\n@,@,@\n@,1,2\n@,3,4\n```',
  '```chart pie\n| @ | @ |\n|-|-|\n| @ | 1 |\n| @ | 2 |\n```',
];
const OPENINGS = ['@', '% @\n% @; @\n% @', '---\nmarp: true\nfooter: @\n---\n@', '---\ntitle: @\ndate: @\n---'];

test('every word of the source reaches a slide or its notes', async () => {
  const blocks = fc.array(fc.constantFrom(...FORMS), { maxLength: 20, size: 'max' });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...OPENINGS), blocks, async (opening, rest) => {
      let count = 0;
      const markdown = [opening, ...rest].join('\n\n').replaceAll('@', () => `w${count++}w`);
      const { parts, status, message, items } = await build(markdown, { 'p.png': PIXEL });
      expect(status, message ?? items[0]?.message).toBe('done');
      const shown = Object.entries(parts)
        .filter(([name]) => /^ppt\/(?:slides|notesSlides|charts)\/\w+\.xml$/.test(name))
        .join(' ');
      expect(markdown.match(/w\d+w/g).filter((word) => !shown.includes(word))).toEqual([]);
    }),
    { seed: 11, numRuns: 60 },
  );
});
