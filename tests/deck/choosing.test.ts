import { expect, test } from 'vitest';
import { deckBuild } from '../../src/deck/index.js';
import { arrange } from '../../src/deck/source/arrange.js';
import { PIXEL } from '../builders/slides.js';
import { scratchHome } from '../support/home.js';
import { build } from './build-markdown.js';

const groups = (count, body = 'short') => `### Head\n${body}\n`.repeat(count);
const chart = (body, info = '') => `## A\n\`\`\`chart ${info}\n${body}\n\`\`\`\n`;

async function isArranged(body, flags = {}) {
  const [chosen, plain] = await Promise.all(
    ['', '<!-- layout: plain -->\n'].map((comment) => build(`## A\n${comment}${body}`, {}, flags)),
  );
  expect(chosen.status).toBe('done');
  return chosen.slides[0].xml !== plain.slides[0].xml;
}

test.each([
  ['three short groups', groups(3), true],
  ['two longer groups', groups(2, '- a point of some length\n'.repeat(6)), true],
  ['a quotation', '> 천 리 길도 한 걸음부터', true],
  ['bold figures', '- **23** releases\n- **3분**: 복구', true],
  ['five groups', groups(5), false],
  ['a group with code', groups(2, '```\nx\n```'), false],
  ['a quotation with a remark', '> Words\n\nI disagree.', false],
  ['bold words', '- **Fast** builds\n- **3** tries', false],
  ['a figure inside a word', '- **50%**가 늘었다', false],
  ['numbered steps', '- **1.** Mix\n- **2.** Bake', false],
])('a layout is chosen only where it suits: %s', async (_name, body, expected) => {
  expect(await isArranged(body)).toBe(expected);
});

test('a quotation is parted from its author, but not at a dash inside a line', () => {
  const quote = (...text) => arrange([{ kind: 'paragraph', quote: true, text }])[0];
  expect(quote('Less.', ' ', '— Mies')).toMatchObject({ text: [{ text: 'Less.' }], by: [{ text: 'Mies' }] });
  expect(quote('Less — or more').by).toBeUndefined();
});

test('a layout that cannot hold its text gives way to a plain slide', async () => {
  expect(await isArranged(groups(3, 'word '.repeat(70)), { minFont: 90 })).toBe(false);
});

test('a chart reads the same from a table, CSV and tabs', async () => {
  const forms = [
    chart('| Q | "A", B |\n|---|--:|\n| 1분기 | $1,200.5 |\n| 2분기 | -$3 |\n| 3분기 | |', 'line'),
    chart('type: Line\n\nQ,"""A"", B"\n1분기, "$1,200.5"\n2분기,$-3\n3분기,\n,'),
    chart('Q\t"""A"", B"\n1분기\t$1200.50\n2분기\t−$3\n3분기\t-', 'line'),
  ];
  const charts = await Promise.all(forms.map(async (form) => (await build(form)).parts['ppt/charts/chart1.xml']));
  expect(new Set(charts).size).toBe(1);
  expect(charts[0]).toMatch(/<c:lineChart>.*<c:v>1200.5<\/c:v>.*<c:v>-3<\/c:v><\/c:pt><\/c:numCache>/);
});

test.each([
  ['a decimal comma', chart('Q;N\na;1,5'), /line 4: "1,5" is not a number/],
  ['an unquoted thousand', chart('Q,N\na,1,200'), /line 4: .*cells/],
  ['mixed units', chart('Q,N\na,900\nb,1.2k'), /line 5: "1.2k" .*unit/],
  ['no header', chart('a,1\nb,2'), /line 3: .*no header/],
  ['an unknown type', chart('Q,N\na,1', 'radar'), /line 2: "radar"/],
  ['a colour that YAML takes for a comment', '---\ncolours:\n  accent: #123456\n---\n# T', /colours.accent/],
  ['a missing logo', '---\nlogo: gone.png\n---\n# T', /gone.png does not exist/],
])('%s is invalid', async (_name, markdown, message) => {
  expect(await build(markdown)).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
});

test('front matter wins over the settings, one value at a time', async () => {
  const settings = {
    deck: { colours: { accent: '880000', cover: '003300' }, fonts: { east_asian: '나눔고딕' }, footer: 'Ours' },
  };
  const markdown = '---\ncolors: { accent: "#000088" }\nlogo: l.png\n---\n## A\ntext';
  const { parts, slides, warnings } = await build(markdown, { 'l.png': PIXEL }, { settings });
  expect(parts['ppt/theme/theme1.xml']).toMatch(/003300.*000088.*나눔고딕/s);
  expect(slides[0].lines).toContain('Ours');
  expect(Object.keys(parts).some((name) => name.startsWith('ppt/media/'))).toBe(true);
  expect(warnings).toEqual([]);
});

test('a logo in the settings is found from their folder', async () => {
  const { write, options, home } = scratchHome({ deck: { logo: 'logo.png' } });
  write({ 'talk.md': '# T', 'logo.png': PIXEL });
  expect((await deckBuild({ ...options, file: 'talk.md' })).message).toContain(`${home}/logo.png`);
});

test('a year can name the one series of a chart', async () => {
  const { parts } = await build(chart('구분,2024년\nA,1\nB,2'));
  expect(parts['ppt/charts/chart1.xml']).toMatch(/<c:tx><c:strRef>.*?<c:v>2024년</);
});

test.each([
  ['{ body: JetBrains Mono }', 'it is a little ill '.repeat(150)],
  ['{ code: Verdana }', `~~~\n${'WOW MOM '.repeat(300)}\n~~~`],
])('text fits in the fonts %s', async (fonts, body) => {
  expect((await build(`---\nfonts: ${fonts}\n---\n## A\n${body}`)).status).toBe('done');
});
