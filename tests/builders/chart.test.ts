import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { buildDeck } from '../../builders/index.js';
import { openDeck } from './slides.js';

const SALES = {
  kind: 'chart',
  type: 'column',
  categories: ['1분기', '2분기', '3분기'],
  series: [{ name: '매출', values: [12, 18.5, 30] }],
  line: 7,
};
const named = (count, name) => ({
  categories: Array.from({ length: count }, (_, index) => `${name}${index}`),
  series: [{ name: 'n', values: Array.from({ length: count }, (_, index) => index + 1) }],
});
const valued = (...values) => ({ series: [{ name: 'n', values }] });

async function build(chart = {}, deck = {}) {
  const { bytes } = await buildDeck({ ...deck, slides: [{ title: 'T', blocks: [{ ...SALES, ...chart }] }] });
  const { parts, slides } = openDeck(bytes);
  const workbook = unzipSync(unzipSync(bytes)['ppt/embeddings/chart1.xlsx']);
  const sheet = strFromU8(workbook['xl/worksheets/sheet1.xml']) + strFromU8(workbook['xl/sharedStrings.xml']);
  return { bytes, slides, sheet, xml: parts['ppt/charts/chart1.xml'] };
}

test.each(['bar', 'column', 'line', 'pie'])('a %s chart is editable, themed and over the floor', async (type) => {
  const { xml, sheet, slides, bytes } = await build({ type, title: '실적' }, { minFont: 24 });
  expect(slides[0].rels).toContain('../charts/chart1.xml');
  expect(slides[0].xml).toContain(`descr="A ${type} chart: 실적 · 매출"`);
  expect(sheet).toContain('<c r="B3"><v>18.5</v></c>');
  expect(xml).toContain('<c:f>Sheet1!$B$2:$B$4</c:f>');
  expect(new Set(xml.match(/ sz="\d+"/g))).toEqual(new Set([' sz="2400"']));
  expect(xml).toContain('<a:ea typeface="+mn-ea"/>');
  expect(xml).not.toContain('srgbClr');
  expect(Buffer.compare(bytes, (await build({ type, title: '실적' }, { minFont: 24 })).bytes)).toBe(0);
});

test('names stay text, in the chart and in its workbook', async () => {
  const { xml, sheet } = await build({ categories: ['=1+1', '<b>&\u001b', '_x0041_'], suffix: '"' });
  expect(xml).toContain('<c:v>&lt;b&gt;&amp;</c:v>');
  expect(sheet).toContain('<si><t>=1+1</t></si>');
  expect(sheet).toContain('_x005F_x0041_');
  expect(sheet).not.toContain('<f>');
});

test('columns whose labels do not fit become bars', async () => {
  expect((await build(named(4, 'Infrastructure'))).xml).toContain('<c:barDir val="col"/>');
  expect((await build(named(9, 'Infrastructure'))).xml).toContain('<c:barDir val="bar"/>');
});

test('a small value is not shown as zero, and a gap is not drawn as one', async () => {
  const { xml } = await build(valued(0.004, null, 2));
  expect(xml).toContain('formatCode="#,##0.000"');
  expect(xml).toMatch(/<c:v>0.004<\/c:v><\/c:pt><c:pt idx="2">/);
});

test.each([
  ['too many labels', named(40, 'Team'), /40 categories do not fit at 18 pt/],
  ['a value that is no number', valued(1, Number.NaN, 3), /"n" for "2분기" is not a number/],
  ['a number given as text', valued(1, 2, '3'), /not a number/],
  ['a short series', valued(1, 2), /2 values for 3 categories/],
  ['only gaps', valued(null, null, null), /no numbers/],
  ['a negative slice', { type: 'pie', ...valued(1, -2, 3) }, /not negative/],
  ['slices too thin to label', { type: 'pie', ...valued(1000, 1, 1) }, /too thin/],
  ['a stacked line', { type: 'line', stacked: true }, /cannot be stacked/],
  ['an unknown type', { type: 'radar' }, /no chart of type/],
])('%s is an error that says where', async (_name, chart, message) => {
  await expect(build(chart)).rejects.toMatchObject({ message: expect.stringMatching(message), slide: 1, line: 7 });
});
