import fc from 'fast-check';
import { expect, test } from 'vitest';
import { comparable, missingFrom } from '../../../src/publish/targets/google-docs/text.js';
import { render } from './render.js';

const WRITTEN = {
  body: 'Plan\n1. real\nrows[1] cost 30\nname\nsize\n',
  notes: 'Source\n',
  descriptions: ['name of a chart'],
};
const EXPORT =
  '\ufeffPlan\r\n1. 1. real\r\n   * rows[1][1] cost 30\r\nname\r\n\tsize\r\n________________\r\n[1] Source';

test('the baseline ignores how an export is encoded', () => {
  expect(comparable(`\ufeff\uec03${'회의'.normalize('NFD')}\r\nb\uec02`)).toBe('회의\nb');
});

test.each(['a  b', 'a\nb', '* a b', 'a b\uf8ff', 'a[a] b\n[a]typed by hand'])(
  'the baseline sees the edit %j',
  (edited) => {
    expect(comparable(edited)).not.toBe(comparable('a b'));
  },
);

test.each([
  ['markers, marks and tabs', EXPORT],
  ['alt text', EXPORT.replace('name', ' name of a chart \r\nname')],
  ['comments', `${EXPORT.replace('cost', 'cost[a]')}\r\n[a]Is that so?\r\nYes`],
])('an export may add %s', (_, exported) => {
  expect(missingFrom(exported, WRITTEN)).toBeUndefined();
});

test.each([
  [EXPORT.replace('30', '300'), 'line 3 of its text differs'],
  [EXPORT.replace('rows[1][1]', 'rows[2]'), 'line 3 of its text differs'],
  [EXPORT.replace('1. 1. ', ''), 'line 2 of its text differs'],
  [`${EXPORT}\r\nan older ending`, 'line 8 of its text was not in the source'],
  [EXPORT.replace('[1] Source', ''), 'ends in the footnotes'],
  ['', 'ends in the body'],
])('a faulty export is named by position (%#)', (exported, answer) => {
  expect(missingFrom(exported, WRITTEN)).toContain(answer);
});

test('text that looks like markers throughout is compared quickly', () => {
  const body = '1.\n'.repeat(30_000);
  expect(missingFrom(body.replaceAll('1.', '1. 1.'), { body, notes: '' })).toBeUndefined();
  expect(missingFrom(body, { body, notes: '' })).toBeUndefined();
});

const SHAPES = [
  '@',
  '## @',
  '- @\n  - @\n\n    @',
  '3. @\n4. @',
  '- [ ] @',
  '> @\n> - @',
  '> [!tip] @\n> @',
  '```\n* @\n  1. @\n```',
  '| @ | @ |\n|-|-|\n| @ | @ |',
  '**@** *@* `@` ~~@~~',
  '[@](https://example.com) [[a|@]] ![@](gone.png)',
  '@[^#]\n\n[^#]: @',
  '@[^#]\n\n[^#]: | @ |\n    |-|\n    | @ |',
  '<div>@ <b>@',
  '</div> @ </b></td>',
  '<table>@<tr><td colspan=2>@<td rowspan=3>@<tr><th>@',
  '<ul>@<li>@<ol><li>@',
  '<pre> @\n@</pre>',
  '@ <i>@ **@</i> @** <T> @[1]',
  '---',
  '1\\. @',
  '-\n  - @',
];
const noise = fc.string({ unit: fc.constantFrom(...'가é😀&"\x01\x1b\v\u200b.1'), maxLength: 3 });
const documents = fc
  .array(fc.tuple(fc.constantFrom(...SHAPES), noise), { minLength: 1, maxLength: 12 })
  .map((blocks) => {
    const words: string[] = [];
    const markdown = blocks.map(([shape, extra], index) =>
      shape.replaceAll('#]', `${index}]`).replaceAll('@', () => `w${words.push(`w${words.length + 1}x`)}x${extra}z`),
    );
    return { markdown: markdown.join('\n\n'), words };
  });

function expectBalanced(xml: string) {
  const open: string[] = [];
  for (const [, closing, name = '', empty] of xml.matchAll(/<(\/?)([\w:]+)[^<>]*?(\/?)>/g)) {
    if (closing && open.pop() !== name) expect.unreachable(`</${name}> closes something else`);
    if (!closing && !empty) open.push(name);
  }
  expect(open).toEqual([]);
  expect(xml).not.toMatch(/(?!\n)\p{Cc}|&(?!amp;|lt;|gt;|quot;)|<\/w:(?:tcPr|tbl)><\/w:tc>/u);
}

test('no word is lost, and one that is deleted or changed afterwards is noticed', async () => {
  const property = fc.asyncProperty(documents, fc.nat(), async ({ markdown, words }, pick) => {
    const docx = await render(markdown);
    for (const xml of Object.values(docx.parts)) expectBalanced(xml);
    expect([...(docx.exported.match(/w\d+x/g) ?? [])].sort()).toEqual(words.toSorted());
    expect(missingFrom(docx.exported, docx)).toBeUndefined();
    const word = words[pick % words.length] ?? 'Plan';
    for (const edit of ['', `${word}s`, word.toUpperCase()])
      expect(missingFrom(docx.exported.replace(word, edit), docx)).toBeDefined();
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
