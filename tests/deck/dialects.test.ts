import { expect, test } from 'vitest';
import { PIXEL } from '../builders/slides.js';
import { build } from './build-markdown.js';

const texts = ({ slides }) => slides.map(({ title, lines }) => [title, ...lines].filter(Boolean));

test("pandoc's title block, attributes, pauses, footnotes and definitions", async () => {
  const deck = await build(
    '% 제목\n% Ann; Bo\n% May\n\n## GET /{id} {#get .wide}\n::: incremental\n- one[^n]\n:::\n\n. . .\n\nTerm\n: meaning\n\n## B\n![x](p.png){width=50%}\n\n[^n]: Source\n    page 3\n',
    { 'p.png': PIXEL },
  );
  expect(texts(deck)).toEqual([
    ['제목', 'Ann, Bo', 'May'],
    ['GET /{id}', 'one[1]', 'Term', 'meaning', '[1] Source page 3'],
    ['B'],
  ]);
  expect(deck.warnings).toEqual([
    expect.stringContaining('{#get .wide} (line 5); ::: incremental (line 6); . . . (line 10); {width=50%} (line 16).'),
  ]);
});

test("pandoc's columns keep their widths and their headings", async () => {
  const columns = ':::: {.columns}\n::: {.column width="25%"}\n## L\n:::\n::: column\nR\n:::\n';
  const deck = await build(`## A\n${columns}::::\n`);
  expect(texts(deck)).toEqual([['A', 'L', 'R']]);
  const [left, right] = [...deck.slides[0].xml.matchAll(/<a:ext cx="([1-9]\d*)"/g)].map(([, width]) => Number(width));
  expect(right / left).toBeCloseTo(3, 1);
  expect((await build(`## A\n${columns}`)).message).toMatch(/line 2: .*never closed/);
});

test("Marp's directives are not notes, and its headings do not start slides", async () => {
  const deck = await build(
    '---\nmarp: true\ntheme: gaia\npaginate: true\nfooter: "**Team**"\n---\n<!-- _class: lead -->\n# <!-- fit --> Big\n## Small\n\n---\n<!-- _footer: Source -->\n![bg right:40% a cat](p.png)\n## Two\n<!-- say this -->\ntext\n',
    { 'p.png': PIXEL },
  );
  expect(texts(deck)).toEqual([
    ['Big', 'Small'],
    ['Two', 'text', 'Source', 'Team'],
  ]);
  expect(deck.slides.map(({ notes }) => notes)).toEqual([[], ['say this']]);
  expect(deck.slides[1].xml).toContain('descr="a cat"');
  expect(deck.warnings).toEqual([expect.stringMatching(/theme: gaia .*_class: lead \(line 7\); <!-- fit -->/)]);
});

test('headingDivider chooses the headings that start slides', async () => {
  const deck = await build('<!-- headingDivider: 3 -->\n## A\na\n### B\nb\n#### C\nc');
  expect(texts(deck)).toEqual([
    ['A', 'a'],
    ['B', 'b', 'C', 'c'],
  ]);
});

test('outside Marp, a note that looks like a directive is still a note', async () => {
  expect((await build('## A\nx\n<!-- title: say it twice -->')).slides[0].notes).toEqual(['title: say it twice']);
});
