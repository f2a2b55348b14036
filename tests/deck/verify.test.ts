import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkDeck } from '../../src/deck/check/inspect.js';
import { graphic, group, handmade, level, shape, table } from './handmade.js';

const check = (deck) => checkDeck(handmade(deck), 'a.pptx', 18);
const faults = async (deck) => (await check(deck)).filter(({ status }) => status !== 'done');
const lines = (count) => Array(count).fill('A line of text').join('\n');
const body = (options) => shape({ ph: 'type="body" idx="1"', ...options });
const chart = (content, text = '') => ({
  slide: graphic('chart', '<c:chart r:id="plot"/>'),
  related: { plot: `<c:chartSpace><c:chart>${content}</c:chart>${text}</c:chartSpace>` },
});
const chartText = (size) => `<c:txPr><a:p><a:pPr><a:defRPr sz="${size * 100}"/></a:pPr></a:p></c:txPr>`;

test.each([
  ['the run', (size) => ({ slide: shape({ size, list: level(30) }) })],
  ['the shape', (size) => ({ slide: body({ list: level(size) }), layout: body({ list: level(30) }) })],
  [
    'the layout',
    (size) => ({
      slide: shape({ ph: 'idx="1"', at: null }),
      layout: body({ list: level(size) }),
      master: body({ list: level(30) }),
    }),
  ],
  [
    'the master',
    (size) => ({ slide: body({ at: null }), layout: body({ at: null }), master: body({ list: level(size) }) }),
  ],
  [
    'the level of a body style',
    (size) => ({
      slide: body({ paragraph: 'lvl="1"' }),
      styles: `<p:bodyStyle>${level(30)}${level(size, 2)}</p:bodyStyle>`,
    }),
  ],
  [
    'the title style',
    (size) => ({ slide: shape({ ph: 'type="ctrTitle"' }), styles: `<p:titleStyle>${level(size)}</p:titleStyle>` }),
  ],
  ['the presentation', (size) => ({ slide: shape(), defaults: level(size) })],
  ['shrinking to fit', (size) => ({ slide: shape({ size: size * 2, fit: '<a:normAutofit fontScale="50000"/>' }) })],
  ['a run in an enlarged group', (size) => ({ slide: group([0, 0, 800, 400], [0, 0, 400, 200], shape({ size })) })],
  ['a table cell', (size) => ({ slide: table(['a'], size) })],
  ['a note on the master', (size) => ({ master: shape({ size }) + body({ size: 5 }) })],
  ['a chart', (size) => chart('<c:legend/>', chartText(size))],
  [
    'a visible axis',
    (size) =>
      chart(`<c:plotArea><c:catAx>${chartText(size)}</c:catAx><c:valAx><c:delete val="1"/></c:valAx></c:plotArea>`),
  ],
  [
    'data labels',
    (size) =>
      chart(
        `<c:plotArea><c:barChart><c:ser><c:dLbls>${chartText(size)}<c:showVal val="1"/></c:dLbls></c:ser></c:barChart></c:plotArea>`,
      ),
  ],
  [
    'SmartArt',
    (size) => ({
      slide: graphic('diagram', '<dgm:relIds r:dm="model"/>'),
      related: {
        model: '<dgm:dataModel><dsp:dataModelExt relId="drawn"/></dgm:dataModel>',
        drawn: `<dsp:drawing><dsp:spTree>${shape({ size })}</dsp:spTree></dsp:drawing>`,
      },
    }),
  ],
])('a size that comes from %s is held to the floor', async (_, deck) => {
  expect(await faults(deck(17))).toMatchObject([
    { status: 'failed', check: 'font_size', slide: 1, size: 17, floor: 18 },
  ]);
  expect(await faults(deck(18))).toEqual([]);
});

test('the floor scales with the slide', async () => {
  expect(await faults({ slide: shape({ size: 13.5 }), size: [720, 405] })).toEqual([]);
  expect(await faults({ slide: shape({ size: 13.5 }), size: [720, 540] })).toMatchObject([{ floor: 18 }]);
});

test.each([
  ['overflow', 'bottom', shape({ text: lines(8) })],
  ['overflow', 'bottom', shape({ text: '정산 배치가 느려졌다 '.repeat(20) })],
  ['overflow', 'top', shape({ text: lines(7), body: 'anchor="b"' })],
  ['overflow', 'right', shape({ text: 'word '.repeat(14), body: 'wrap="none"' })],
  [
    'overflow',
    'left',
    shape({ at: [500, 100, 400, 100], text: 'word '.repeat(14), body: 'wrap="none"', paragraph: 'algn="r"' }),
  ],
  ['off_slide', 'bottom', shape({ at: [0, 400, 400, 20], text: lines(9), fit: '<a:spAutoFit/>' })],
  [
    'off_slide',
    'bottom',
    table(Array(6).fill('Rows grow with the long text that is in them, past their stored height')),
  ],
  ['off_slide', 'right', shape({ at: [800, 0, 400, 100], body: 'anchorCtr="1"' })],
  ['off_slide', 'right', group([900, 0, 500, 200], [0, 0, 500, 200], shape())],
  ['off_slide', 'top', shape({ at: [100, 0, 400, 40], angle: 90 })],
  ['off_slide', 'bottom', shape({ at: [100, 400, 40, 300], body: 'vert="vert270"' })],
])('%s at the %s is found (%#)', async (check, side, slide) => {
  expect(await faults({ slide })).toMatchObject([{ status: 'failed', check, side, slide: 1, by: expect.any(Number) }]);
});

test('text that fits in Arial is in doubt in an unknown font, and far too much is certain in any', async () => {
  const slide = shape({ at: [100, 100, 400, 30], text: 'The quick brown fox jumps over the lazy dog' });
  expect(await faults({ slide })).toEqual([]);
  expect(await faults({ slide, font: 'House Sans' })).toMatchObject([{ status: 'unknown', check: 'overflow' }]);
  expect(await faults({ slide: shape({ text: lines(8) }), font: 'House Sans' })).toMatchObject([{ status: 'failed' }]);
});

test('text over text is an overlap, but text on a card or elsewhere in a shared frame is not', async () => {
  const under = shape({ name: 'Under' });
  expect(await faults({ slide: under + shape({ name: 'Over', at: [110, 105, 400, 100] }) })).toMatchObject([
    { status: 'failed', check: 'overlap', shape: 'Under', other: 'Over' },
  ]);
  expect(await faults({ slide: under, layout: shape() })).toMatchObject([{ other: 'Box (on the layout)' }]);
  const neighbours = [shape({ text: '' }), shape({ body: 'anchor="b"' }), shape({ paragraph: 'algn="r"' })];
  expect(await faults({ slide: under + neighbours.join('') })).toEqual([]);
});

test.each([
  ['an embedded object', graphic('ole', '<p:oleObj/>')],
  ['stacked letters', shape({ body: 'vert="wordArtVert"' })],
  ['a shape with no position', shape({ at: null })],
  ['a deck with no text', ''],
])('%s is unknown, not fine', async (_, slide) => {
  expect(await faults({ slide })).toMatchObject([{ status: 'unknown', check: 'unmeasured' }]);
});

test('each check that passes comes with a control that found its planted fault', async () => {
  const items = await check({ slide: shape() });
  expect(items.map(({ check, status, control }) => [check, status, control])).toEqual(
    ['font_size', 'overflow', 'off_slide', 'overlap'].flatMap((name) => [
      [name, 'done', undefined],
      [name, 'done', true],
    ]),
  );
});

test('a slide that breaks off anywhere is refused', async () => {
  const xml = `<p:sld><p:cSld><p:spTree>${shape()}<!-- note --></p:spTree></p:cSld></p:sld>`;
  const refused = fc.asyncProperty(fc.nat(xml.length - 2), async (end) => {
    await expect(check({ parts: { 'deck/first one.xml': xml.slice(0, end) } })).rejects.toThrow(/is damaged/);
  });
  await fc.assert(refused, { seed: 7, numRuns: 150 });
});
