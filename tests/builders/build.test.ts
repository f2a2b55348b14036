import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { buildDeck, bullets, numbered } from '../../builders/index.js';
import { openDeck, PIXEL, paragraphsOf } from './slides.js';

const items = (count) => Array.from({ length: count }, (_, index) => `항목 ${index + 1}`);
const slidesOf = async (blocks, options = {}) =>
  openDeck((await buildDeck({ slides: [{ title: 'Topic', blocks }], ...options })).bytes).slides;

test('a numbered list keeps counting on its next slide, which is as full as the first', async () => {
  const slides = await slidesOf(numbered(items(16)));
  expect(slides.map(({ title }) => title)).toEqual(['Topic (1/2)', 'Topic (2/2)']);
  expect(slides.map(({ lines }) => lines)).toEqual([items(16).slice(0, 8), items(16).slice(8)]);
  expect(slides[1].xml.match(/startAt="\d+"/g)).toEqual(Array(8).fill('startAt="9"'));
});

test('a bullet with styled text is one paragraph in the body placeholder', async () => {
  const text = ['a ', { text: 'b', bold: true }, { text: 'c', link: 'https://example.com/?a=1&b=2' }];
  const [slide] = await slidesOf([{ kind: 'paragraph', text, marker: 'bullet' }]);
  const { parts } = await buildDeck({ slides: [{ title: 'Any' }] });
  expect(parts.get('ppt/slideMasters/slideMaster1.xml')).toMatch(
    /<p:bodyStyle><a:lvl1pPr(?:(?!<a:lvl2pPr).)*<a:buChar/,
  );
  const body = slide.xml.slice(slide.xml.indexOf('<p:ph type="body"'));
  expect(paragraphsOf(body)[0].match(/<a:pPr|<a:buNone|b="1"|<a:hlinkClick/g)).toEqual([
    '<a:pPr',
    'b="1"',
    '<a:hlinkClick',
  ]);
  expect(slide.rels).toContain('Target="https://example.com/?a=1&amp;b=2"');
});

test('a paragraph longer than a slide keeps its words and their styles', async () => {
  const text = items(2000).map((item, index) => ({ text: `${item} `, bold: index % 2 === 0 }));
  const slides = await slidesOf([{ kind: 'paragraph', text }]);
  expect(slides.length).toBeGreaterThan(10);
  expect(slides.flatMap(({ lines }) => lines).join('')).toBe(`${items(2000).join(' ')} `);
  expect(slides.at(-1).xml).toMatch(/b="1"><a:ea [^>]*><\/a:rPr><a:t>항목 1999 </);
});

test('a table repeats its header', async () => {
  const slides = await slidesOf([{ kind: 'table', header: ['이름'], rows: items(30).map((item) => [item]) }]);
  expect(slides.length).toBeGreaterThan(1);
  expect(slides.map(({ lines }) => lines[0])).toEqual(slides.map(() => '이름'));
  expect(slides.flatMap(({ lines }) => lines.slice(1))).toEqual(items(30));
});

test('what cannot fit names its slide and line', async () => {
  const tall = { kind: 'table', header: ['a'], rows: [['b'], ['word '.repeat(900)]], line: 10 };
  await expect(slidesOf([tall])).rejects.toMatchObject({ name: 'DeckError', slide: 1, line: 13 });
  await expect(slidesOf([{ kind: 'table', header: items(30), rows: [] }])).rejects.toThrow('30 columns');
  await expect(buildDeck({ slides: [{ title: 'long '.repeat(200), line: 4 }] })).rejects.toMatchObject({ line: 4 });
  await expect(slidesOf([{ kind: 'picture', data: PIXEL.subarray(0, 40), alt: '' }])).rejects.toThrow('not a whole');
});

test('the bytes do not depend on the clock', async () => {
  const deck = { slides: [{ title: 'Same', blocks: bullets(['a', ['b']]), notes: 'n' }] };
  const first = await buildDeck(deck);
  vi.setSystemTime('2040-05-06');
  const second = await buildDeck(deck).finally(() => vi.useRealTimers());
  expect(Buffer.compare(first.bytes, second.bytes)).toBe(0);
});

test('the package refers only to parts that it has, and no shape id repeats', async () => {
  const picture = { kind: 'picture', data: PIXEL, alt: 'a "dot"' };
  const blocks = [picture, { kind: 'table', header: ['a'], rows: [['b']] }, picture, ...bullets(['c'])];
  const { parts, slides } = openDeck(
    (
      await buildDeck({
        slides: [
          { title: 'A', notes: 'n' },
          { title: 'B', blocks },
        ],
      })
    ).bytes,
  );
  const referred = Object.entries(parts).flatMap(([name, xml]) =>
    [...xml.matchAll(/(?:Target|PartName)="([^"]+)"/g)].map(([, target]) =>
      posix.resolve('/', name, '../..', target).slice(1),
    ),
  );
  expect(referred.filter((name) => !(name in parts))).toEqual([]);
  const ids = slides[1].xml.match(/<p:cNvPr id="\d+"/g);
  expect([...new Set(ids)]).toEqual(ids);
  expect(slides[1].xml).toContain('descr="a &quot;dot&quot;"');
});

test('any text keeps every character, stays on the slide and stays above the floor', async () => {
  const word = fc.constantFrom(
    '배포를',
    'the',
    'WWWWWWWW',
    '日本語の文章',
    '</a:t>&$&',
    '🎉',
    'x'.repeat(90),
    '\n',
    '\u001b',
  );
  const text = fc.array(word, { minLength: 1, maxLength: 150, size: 'max' }).map((words) => words.join(' '));
  const block = fc.oneof(
    fc.record({ kind: fc.constant('paragraph'), text, depth: fc.nat(3), quote: fc.boolean() }),
    fc.record({ kind: fc.constant('code'), text }),
  );
  const letters = (lines) => lines.join('').replace(/[\s\p{Cc}]/gu, '');
  await fc.assert(
    fc.asyncProperty(fc.array(block, { maxLength: 5 }), fc.integer({ min: 12, max: 40 }), async (blocks, minFont) => {
      const slides = await slidesOf(blocks, { minFont });
      expect(letters(slides.flatMap(({ lines }) => lines))).toBe(letters(blocks.map((each) => each.text)));
      for (const { sizes, xml } of slides) {
        expect(Math.min(...sizes)).toBeGreaterThanOrEqual(minFont);
        expect(xml).not.toContain('\u001b');
        for (const [, y, height] of xml.matchAll(/ y="(\d+)"\/><a:ext cx="\d+" cy="(\d+)"/g)) {
          expect((Number(y) + Number(height)) / 12700).toBeLessThan(500);
        }
      }
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('a cover title does not break between a number and its Korean unit', async () => {
  const { parts } = await buildDeck({ slides: [{ layout: 'title', title: '야간 정산 배치, 6시간에서 40분으로' }] });
  expect(parts.get('ppt/slides/slide1.xml')).toMatch(/배치,<\/a:t><\/a:r><a:br>.*<a:t>6시간에서 40분으로/);
});
