import { expect, test } from 'vitest';
import { framesOf, PIXEL } from '../builders/slides.js';
import { build } from './build-markdown.js';

test('headings and rules start slides, except inside code', async () => {
  const { slides } = await build(
    '# Talk\nby us\n\n---\n## One\n```\n# no\n---\n<!-- no -->\n```\n\n---\n\nbare\n# Part\n# List\n- a\n\n---\n',
  );
  expect(slides.map(({ layout, title, lines }) => [layout, title, lines])).toEqual([
    ['Title Slide', 'Talk', ['by us']],
    ['Title Only', 'One', ['# no', '---', '<!-- no -->']],
    ['Title and Content', '', ['bare']],
    ['Section Header', 'Part', []],
    ['Title and Content', 'List', ['a']],
  ]);
});

test('front matter makes the title slide', async () => {
  const { slides } = await build('---\ntitle: 발표\nauthor: [민수, Alex]\n---\n## One\ntext\n');
  expect(slides[0]).toMatchObject({ layout: 'Title Slide', title: '발표', lines: ['민수, Alex'] });
});

test('notes stay off the slide', async () => {
  const { slides } = await build(
    '## A\n- x <!-- one -->\n<!-- two\n\n## three --> y\n::: notes\nfour\n:::\n\n---\n<!-- five -->',
  );
  expect(slides).toHaveLength(1);
  expect(slides[0]).toMatchObject({ lines: ['x', 'y'], notes: ['one', 'two', '', '## three', 'four', 'five'] });
});

test('HTML, footnotes and Korean emphasis keep their words', async () => {
  const { slides } = await build('## A\n<div>\n**정산(배치)**을<br>List<String>\n</div>\n\n[^1]: 출처\n');
  expect(slides[0].lines).toEqual(['정산(배치)을\nList<String>', '[^1]: 출처']);
});

test('a local image is embedded, and what is shown another way is warned of', async () => {
  const markdown = '## A\n![점](<그림 1.png>)\n\n![far](https://example.invalid/a.png)\n\n```mermaid\npie\n```\n';
  const { slides, warnings } = await build(markdown, { ['그림 1.png'.normalize('NFD')]: PIXEL });
  expect(slides[0].xml).toContain('descr="점"');
  expect(slides[0].lines).toEqual(['far', 'pie']);
  expect(warnings.toSorted()).toEqual([expect.stringContaining('line 4'), expect.stringContaining('line 6')]);
});

test.each([
  ['a missing image', '## A\n\n![x](gone.png)', /line 3: The image .*gone.png does not exist/],
  ['a broken image', '## A\ntext\n![x](talk.md)', /line 3: This image/],
  ['notes left open', '## A\n::: notes\n## B', /line 2: .*never closed/],
  ['code left open', '## A\n```\nx\n\n## B', /line 2: .*never closed/],
  ['an image with no file', '## A\n![]()', /line 2: .*names no file/],
  ['a comment left open', '## A\n<!-- aside\n## B', /line 2: .*never closed/],
  ['a cell with no column', '## A\n| a |\n|---|\n| b | c |', /line 4: .*more cells/],
  ['endless nesting', `## A\n${'>'.repeat(200)} lost`, /line 2: .*nested/],
  [
    'a row taller than a slide',
    `---\ntitle: T\n---\n| a |\n|---|\n| ${'word '.repeat(900)} |`,
    /line 6: This table row/,
  ],
  ['an empty file', '\n', /nothing to put/],
])('%s is invalid, and says where', async (_name, markdown, message) => {
  expect(await build(markdown)).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
});

test('BOM, CRLF and decomposed Hangul give the same deck', async () => {
  const markdown = '# 제목\n\n## 내용\n- 하나\n::: notes\n메모\n:::\n';
  const saved = `\uFEFF${markdown.normalize('NFD').replaceAll('\n', '\r\n')}`;
  expect(Buffer.compare((await build(saved)).bytes, (await build(markdown)).bytes)).toBe(0);
});

test('notes reach a title slide that is the only one', async () => {
  expect((await build('% Title\n\n<!-- hello -->')).slides[0].notes).toEqual(['hello']);
});

test('a line that only defines an unused link is named in a warning', async () => {
  const { warnings } = await build('## A\n[x][used]\n\n[used]: https://example.com\n[출처]: 통계청\n');
  expect(warnings).toEqual([expect.stringMatching(/slides: \[출처\]: 통계청 \(line 5\)\.$/)]);
});

test('a callout is a quotation under its title, and its marker is not shown', async () => {
  const { slides } = await build(
    '## 하나\n> [!NOTE]\n> 먼저 읽는다\n\n## 둘\n> [!warning] 조심할 것\n> 되돌릴 수 없다\n',
  );
  expect(slides.map(({ lines }) => lines.join(' '))).toEqual([
    expect.stringMatching(/^참고\s*먼저 읽는다$/),
    expect.stringMatching(/^조심할 것\s*되돌릴 수 없다$/),
  ]);
});

test.each([
  ['a Korean date is no list', '2026. 10. 12.', ['2026. 10. 12.']],
  ['typed items keep their lines', '① 하나\n② 둘\n이어서\n\n가. 셋\n나. 넷', ['① 하나\n② 둘 이어서', '가. 셋\n나. 넷']],
  ['a tab in code reaches the next stop', '```\nab\tc\n\td\n```', ['ab  c', '    d']],
  ['\\n breaks a label, as in Mermaid', '```mermaid\ngraph LR\na["one\\ntwo"]\n```', ['one\ntwo']],
])('%s', async (_name, body, lines) => {
  expect((await build(`## A\n${body}\n`)).slides[0].lines).toEqual(lines);
});

test('Marp shows every line break', async () => {
  expect((await build('---\nmarp: true\n---\n## A\none\ntwo')).slides[0].lines).toEqual(['one\ntwo']);
});

test('a rule right under text ends the slide, unless the file underlines its headings', async () => {
  const outline = async (markdown) => (await build(markdown)).slides.map(({ title, lines }) => [title, ...lines]);
  expect(await outline('## A\none\n---\n## B\ntwo')).toEqual([
    ['A', 'one'],
    ['B', 'two'],
  ]);
  expect(await outline('A\n---\none\n\nB\n---\ntwo')).toEqual([
    ['A', 'one'],
    ['B', 'two'],
  ]);
});

test('ten to the sixth does not become 106', async () => {
  const [{ xml }] = (await build('## A\n10<sup>6</sup> CO<sub>2</sub>e')).slides;
  const shifted = [...xml.matchAll(/baseline="(-?)\d+"[^t]*t>(\w+)/g)].map(([, sign, text]) => sign + text);
  expect(shifted).toEqual(['6', '-2']);
});

test('a task has a box for its bullet, or after its number', async () => {
  const [{ xml, lines }] = (await build('## A\n- [x] one\n- [ ] two\n\n1. [x] three')).slides;
  expect(lines).toEqual(['one', 'two', '☑ three']);
  expect(xml.match(/(?<=buChar char=")./g)).toEqual(['☑', '☐']);
});

test('a link is stored only as a well-formed address', async () => {
  const { slides, warnings } = await build(
    '## A\nhttps://example.com/a를 <a href="https://example.com/한 글|%">b</a> [c](http://)',
  );
  expect(slides[0].rels.match(/(?<=Target=")http[^"]*/g)).toEqual([
    'https://example.com/a',
    'https://example.com/%ED%95%9C%20%EA%B8%80%7C%25',
  ]);
  expect(warnings).toEqual([expect.stringContaining('a link to http://')]);
});

test('a footnote is set at the floor, under larger text', async () => {
  const [{ xml }] = (await build('## A\ntext[^1]\n\n[^1]: source')).slides;
  expect(xml).toMatch(/sz="2800"[^t]*t>text.*sz="1800"><a:solidFill>.*source/);
});

test('pictures with no blank line between them stand in a row', async () => {
  const [{ xml }] = (await build('## A\n![a](p.png?raw=true) <IMG SRC="p.png">\n\n![c](p.png)', { 'p.png': PIXEL }))
    .slides;
  const [a, b, c] = framesOf(xml, 'Picture');
  expect([a.y === b.y, a.x < b.x, c.y > a.y]).toEqual([true, true, true]);
});

test('long code is cut at a blank line, and a wrapped line hangs', async () => {
  const stanza = (name, length) => Array.from({ length }, (_, index) => `${name}${index}`).join('\n');
  const { slides } = await build(`## A\n~~~\n${stanza('a', 11)}\n\n${stanza('b', 5)}\n${'long '.repeat(20)}\n~~~`);
  expect(slides.map(({ lines }) => lines[0])).toEqual(['a0', 'b0']);
  expect(slides[1].xml.match(/marL="(\d+)" indent="-\1"/g)).toHaveLength(1);
});
