import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildDeck, bullets } from '../../builders/index.js';
import { png, say } from './gallery.js';
import { framesOf, openDeck } from './slides.js';

const items = (count, word = '항목') => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);
const slidesOf = async (blocks, options = {}) =>
  openDeck((await buildDeck({ slides: [{ title: 'Topic', blocks }], ...options })).bytes).slides;
const cards = (count) => ({
  kind: 'cards',
  cards: items(count).map((title) => ({ title, blocks: [say('Some words')] })),
});
const picture = (width, height) => ({ kind: 'picture', data: png(width, height), alt: 'Hills' });
const distinct = (frames, side) => new Set(frames.map((frame) => frame[side])).size;

test('two columns of text fill the two placeholders of their layout', async () => {
  const [slide] = await slidesOf([{ kind: 'columns', columns: [bullets(['a']), bullets(['b'])] }]);
  expect(slide.layout).toBe('Two Content');
  expect(slide.xml.match(/type="body" idx="\d"/g)).toEqual(['type="body" idx="1"', 'type="body" idx="2"']);
});

test('long columns continue side by side, and start under their lead-in', async () => {
  const columns = [bullets(items(16, 'left')), bullets(items(16, 'right'))];
  const slides = await slidesOf([say('Lead-in'), { kind: 'columns', columns }]);
  expect(slides.map(({ lines }) => lines)).toEqual([
    ['Lead-in', ...items(8, 'left'), ...items(8, 'right')],
    [...items(16, 'left').slice(8), ...items(16, 'right').slice(8)],
  ]);
});

test.each([
  [3, 3, 1],
  [4, 2, 2],
  [6, 3, 2],
])('%i cards stand %i across and %i down, all of one size', async (count, across, down) => {
  const [slide] = await slidesOf([cards(count)]);
  const frames = framesOf(slide.xml, 'Card');
  expect(['x', 'y', 'w', 'h'].map((side) => distinct(frames, side))).toEqual([across, down, 1, 1]);
});

test('more cards than a slide holds continue in order', async () => {
  const slides = await slidesOf([cards(40)]);
  expect(slides.length).toBeGreaterThan(1);
  expect(slides.flatMap(({ lines }) => lines)).toEqual(items(40).flatMap((title) => [title, 'Some words']));
});

test('no card is left alone in the last row', async () => {
  const [slide] = await slidesOf([{ kind: 'cards', cards: items(7).map((title) => ({ title })) }]);
  const frames = framesOf(slide.xml, 'Card');
  expect(frames.filter(({ y }) => y === frames.at(-1).y)).toHaveLength(2);
});

test('a lone number is set very large, in the middle', async () => {
  const [slide] = await slidesOf([{ kind: 'numbers', numbers: [{ value: '87%', label: 'moved' }] }]);
  const [{ y, h }] = framesOf(slide.xml, 'Text');
  expect(Math.max(...slide.sizes)).toBeGreaterThan(100);
  expect(Math.abs(y + h / 2 - 290)).toBeLessThan(30);
});

test('a picture stands beside short text unless it is wide or the text is long', async () => {
  const isBeside = async (blocks) => {
    const { xml } = (await slidesOf(blocks)).at(-1);
    return framesOf(xml, 'Picture')[0].x > 480;
  };
  expect(await isBeside([...bullets(items(3)), picture(200, 300)])).toBe(true);
  expect(await isBeside([...bullets(items(3)), picture(300, 100)])).toBe(false);
  expect(await isBeside([...bullets(items(30)), picture(200, 300)])).toBe(false);
});

test('a photograph taken sideways is turned upright, and its EXIF is left behind', async () => {
  const exif = 'ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000';
  const frame200By100 = 'ffc0000b 08 0064 00c8 01011100';
  const data = Buffer.from(`ffd8 ${exif} ${frame200By100} ffda0002 00 ffd9`.replaceAll(' ', ''), 'hex');
  const blocks = [{ kind: 'picture', data, alt: 'A tower' }];
  const { parts, slides } = openDeck((await buildDeck({ slides: [{ blocks }, { blocks }] })).bytes);
  expect(slides[0].xml).toContain('rot="5400000"');
  expect(framesOf(slides[0].xml, 'Picture')).toMatchObject([{ w: 200, h: 100 }]);
  const media = Object.keys(parts).filter((name) => name.startsWith('ppt/media/'));
  expect(media.map((name) => parts[name].includes('Exif'))).toEqual([false]);
});

test('a size is kept as asked, and one under the floor names its slide', async () => {
  expect((await slidesOf([say('Loud', { size: 61 })]))[0].sizes).toContain(61);
  const small = [
    { blocks: [say('a', { size: 12 })] },
    { placed: [{ kind: 'text', x: 1, y: 1, w: 3, h: 1, text: 'a', size: 12 }] },
  ];
  for (const slide of small) {
    await expect(buildDeck({ slides: [{ title: 'First' }, slide] })).rejects.toThrow(
      'Slide 2: Text of 12 pt is under the floor of 18 pt.',
    );
  }
});

test('placed things must lie on the slide and hold their text', async () => {
  const place = (item) => buildDeck({ slides: [{ placed: [{ kind: 'shape', x: 1, y: 1, w: 2, h: 1, ...item }] }] });
  for (const item of [
    { x: 12 },
    { y: -1 },
    { w: 0 },
    { h: Number.NaN },
    { kind: 'arrow', from: { x: 1, y: 1 }, to: { x: 1, y: 8 } },
  ]) {
    await expect(place(item)).rejects.toThrow('does not lie on the slide');
  }
  await expect(place({ text: items(20).join(' ') })).rejects.toThrow('does not fit its box at 18 pt');
});

test('a placed arrow is glued where it meets the side of a shape', async () => {
  const placed = [
    { kind: 'arrow', from: { x: 6, y: 1.5 }, to: { x: 3, y: 1.5 } },
    { kind: 'shape', shape: 'ellipse', x: 1, y: 1, w: 2, h: 1 },
  ];
  const [{ xml }] = openDeck((await buildDeck({ slides: [{ placed }] })).bytes).slides;
  const [, id] = /id="(\d+)" name="Shape/.exec(xml);
  expect(xml).toContain(`<p:cNvCxnSpPr><a:endCxn id="${id}" idx="6"/>`);
  expect(xml).toContain('flipH="1"');
});

test('columns that cannot work are refused', async () => {
  const columns = (count, widths) => [{ kind: 'columns', columns: items(count).map((item) => [say(item)]), widths }];
  await expect(slidesOf(columns(2, [1]))).rejects.toThrow('widths do not match');
  await expect(slidesOf(columns(2, [1, 0]))).rejects.toThrow('widths do not match');
  await expect(slidesOf(columns(20))).rejects.toThrow('too narrow');
});

test('any arrangement keeps every letter, above the floor, with no text over other text or the footer', async () => {
  const word = fc.constantFrom('배포를', 'the', 'WWWWWWWW', '日本語の文章', '<&>', 'x'.repeat(40));
  const text = (most) => fc.array(word, { minLength: 1, maxLength: most, size: 'max' }).map((all) => all.join(' '));
  const some = (each, most) => fc.array(each, { maxLength: most, size: 'max' });
  const prose = fc.record({ kind: fc.constant('paragraph'), text: text(30), depth: fc.nat(1) });
  const block = fc.oneof(
    prose,
    fc.record({ kind: fc.constant('columns'), columns: some(some(prose, 5), 3) }),
    fc.record({ kind: fc.constant('cards'), cards: some(fc.record({ title: text(3), blocks: some(prose, 3) }), 9) }),
    fc.record({ kind: fc.constant('numbers'), numbers: some(fc.record({ value: text(1), label: text(6) }), 9) }),
    fc.record({ kind: fc.constant('quote'), text: text(120), by: text(4) }),
  );
  const wordsIn = (value) =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, each]) => (key === 'kind' || key === 'depth' ? [] : wordsIn(each)))
      : [value];
  const letters = (texts) => [...texts.join('').replace(/[\s—]/g, '')].sort().join('');
  const apart = (a, b) =>
    a.x + a.w <= b.x + 0.1 || b.x + b.w <= a.x + 0.1 || a.y + a.h <= b.y + 0.1 || b.y + b.h <= a.y + 0.1;
  await fc.assert(
    fc.asyncProperty(some(block, 3), fc.integer({ min: 14, max: 28 }), async (blocks, minFont) => {
      const slides = await slidesOf(blocks, { minFont });
      expect(letters(slides.flatMap(({ lines }) => lines))).toBe(letters(wordsIn(blocks)));
      for (const { sizes, xml } of slides) {
        expect(Math.min(...sizes)).toBeGreaterThanOrEqual(minFont);
        const frames = framesOf(xml, 'Text|Card');
        expect(frames.filter(({ x, y, w, h }) => !(x + w < 901 && y + h < 495))).toEqual([]);
        expect(frames.filter((a) => frames.some((b) => a !== b && !apart(a, b)))).toEqual([]);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});
