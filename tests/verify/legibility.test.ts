import { describe, expect, test } from 'vitest';
import { chromium, deckOf, verifyPage } from './deck-pages.js';

const verify = (body, ...flags) => verifyPage('legibility', `<!doctype html><meta charset="utf-8">${body}`, ...flags);
const PROSE = '<p>정산 배치는 이제 이십 분이면 끝난다. The batch now ends in twenty minutes.</p>'.repeat(4);

describe.skipIf(!chromium)('in a browser', () => {
  test('a page that is fine on a laptop fails for the hall', async () => {
    const page = `<style>body { font: 15px sans-serif; color: #707070 } td { border-bottom: 1px solid #ddd }</style>
      ${PROSE}<table><tr><td>Settlement<td>1,200<tr><td>Refunds<td>80</table>`;
    const laptop = await verify(page);
    expect(laptop.faults).toEqual([]);
    expect(laptop.items.filter(({ control }) => control)).toHaveLength(3);
    expect(laptop.launches).toBe(1);
    expect((await verify(page, '--projector')).faults).toMatchObject([
      { status: 'failed', check: 'font_size', sizes: [{ size: 15 }] },
      { status: 'failed', check: 'text_contrast', ratio: 4.95, needed: 7, count: 8 },
      { status: 'failed', check: 'divider_contrast', colour: '#dddddd', ratio: 1.35, needed: 3, count: 4 },
    ]);
  });

  test('a page made for the hall passes', async () => {
    const page = `<body style="font:32px sans-serif;background:#111"><div style="color:#eee">${PROSE}</div><hr>
      <p style="border:4px dashed #999;border-radius:20px;color:#fff">Dashed 🙂</p><p style="border:9px solid #111;height:30px"></p>
      <h1 style="background:linear-gradient(#fff,#ff0);background-clip:text;color:transparent">Gradient letters</h1>
      <button disabled style="font-size:32px">Off</button><span style="position:absolute;left:-9999px;font-size:5px">Skip</span>`;
    expect((await verify(page, '--projector')).faults).toEqual([]);
  });

  test('words in a field or from a style sheet have a size too, unless they are hidden', async () => {
    const page = `<style>h1::after { content: 'Draft'; font-size: 6px } h1::before { content: 'Tip'; font-size: 5px; opacity: 0 }</style>
      <h1>Title</h1>${PROSE}<input value="Seoul" style="font-size:7px"><input type=password value="abc" style="font-size:4px">`;
    const [{ sizes }] = (await verify(page)).faults;
    expect(sizes.map(({ size }) => size)).toEqual([6, 7, 16, 32]);
  });

  test('sizes are weighed by characters', async () => {
    const small = (text) => `<p style="font-size:11px">${text}</p>`;
    expect((await verify(PROSE + small('a').repeat(9))).status).toBe('done');
    expect((await verify(PROSE + small('a'.repeat(60)))).faults).toMatchObject([{ check: 'font_size' }]);
    expect((await verify(`${PROSE}<p style="scale:.5">a</p>`)).faults).toMatchObject([{ check: 'font_size' }]);
  });

  test.each([
    ['alpha', '<p style="color:rgb(0 0 0 / 40%)">Pale</p>', '#999999'],
    [
      'opacity on a card',
      '<div style="opacity:.4;background:#000"><p style="color:#fff">Pale</p></div>',
      expect.stringMatching(/^#(f[ef]){3}$/),
    ],
    ['another colour space', '<p style="color:color-mix(in srgb, oklch(0 0 0) 20%, lab(100 0 0))">Pale</p>', '#cccccc'],
    [
      'a gradient',
      '<p style="color:#fff;width:9em;background:linear-gradient(90deg,#000,#fff 60%)">Fades away to the right</p>',
      '#ffffff',
    ],
    [
      'a picture beside it',
      `<img style="position:absolute;z-index:-1" width="300" height="90" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' style='background:black'/>"><p>Dark</p>`,
      '#000000',
    ],
    ['SVG', '<svg><text y="40" fill="#ccc">Pale</text></svg>', '#cccccc'],
    [
      'a long scroll',
      '<nav style="position:fixed;top:0;height:200px;width:100%;background:#000"></nav><p style="margin:3000px 0;color:#ccc">Pale</p>',
      '#cccccc',
    ],
    [
      'the end of one long paragraph',
      `<p style="background:linear-gradient(#fff 70%,#111 0)">${'On and on. '.repeat(2000)}</p>`,
      '#000000',
    ],
    [
      'a scrolling box',
      '<div style="height:200px;overflow:auto"><p style="margin-top:900px;color:#ccc">Pale</p></div>',
      '#cccccc',
    ],
    [
      'a hidden slide',
      deckOf(['One', '<p style="color:#ccc">Pale</p>'], '.slide:not(.active) { display: none }'),
      '#cccccc',
    ],
  ])('pale text is found through %s', async (_, page, colour) => {
    expect((await verify(page)).faults).toMatchObject([{ status: 'failed', check: 'text_contrast', colour }]);
  });

  test('faint rules of every kind are found, and many faults take few lines', async () => {
    const shades = Array.from({ length: 40 }, (_, step) => `<p style="color:rgb(${170 + step} 200 200)">Pale</p>`);
    const { faults } = await verify(`${shades.join('')}<hr style="border:0;border-top:1px solid #f8f8f8">
      <div style="height:1px;background:#f8f8f8"></div>
      <table style="border-collapse:collapse"><tr style="border-bottom:1px solid #f8f8f8"><td>A long cell<tr><td>B</table>`);
    expect(faults.map(({ check, count }) => [check, count])).toEqual([
      ...[1, 1, 1, 37].map((count) => ['text_contrast', count]),
      ['divider_contrast', 3],
    ]);
  });

  test.each([
    ['no text', '<canvas></canvas>'],
    ['a blend', `${PROSE}<p style="mix-blend-mode:difference">Blended</p>`],
    ['under a bar or a dialog', `${PROSE}<div style="position:fixed;inset:0;background:#fffd">Cookies?</div>`],
  ])('it is no pass when the answer has "%s"', async (words, page) => {
    expect(await verify(page)).toMatchObject({ status: 'unknown', message: expect.stringContaining(words) });
  });
});
