import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Windows } from '../../../src/screen/open/windows.js';
import { fakeToken } from '../../support/secrets.js';
import { opened } from './fixtures.js';

const token = fakeToken();
const note = `first\r\nsecond\r\nkey ${token}`;
const wide = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8 with a BOM', `\uFEFF${note}`],
  ['UTF-16LE', wide(`\uFEFF${note}`)],
  ['UTF-16BE', wide(`\uFEFF${note}`).swap16()],
  ['UTF-16LE without a BOM', wide(note)],
  ['UTF-16BE without a BOM', wide(note).swap16()],
  ['UTF-16 appended to UTF-8', Buffer.concat([Buffer.from('한\n\n'), wide(`${token}\r\n`)])],
  ['UTF-8 appended to UTF-16', Buffer.concat([wide('\uFEFFa\nb\n'), Buffer.from(`key ${token}\n`)])],
  ['binary', Buffer.from(`\0\xff\n\xfe\n\0${token}\0`, 'latin1')],
  ['text that starts like a zip', `PK is a key\n\n${token}`],
  ['text that starts like a PDF', `%PDF-1.7 is the header\n%%EOF\n${token}`],
])('a value is found on its line in %s', async (_, content) => {
  const { pieces, reason } = await opened(content);
  const { text, firstLine } = pieces.find((piece) => piece.text.includes(token));
  expect(firstLine + text.split(token)[0].split('\n').length - 1).toBe(3);
  expect(reason).toBeUndefined();
});

test('a decomposed Korean label comes out composed', async () => {
  expect((await opened('비밀번호'.normalize('NFD'))).text).toBe('비밀번호');
});

test('a long run of accents takes time in step with its length', async () => {
  const started = process.cpuUsage();
  expect((await opened(`a${'\u0323\u0301'.repeat(250_000)} ${token}`)).text).toContain(token);
  // Quadratic time would need a minute.
  expect(process.cpuUsage(started).user / 1e6).toBeLessThan(3);
});

test('the end of a large file is reached, on the right line', async () => {
  const { pieces } = await opened(`${'한글 line\n'.repeat(400_000)}${token}`);
  const { text, firstLine } = pieces.at(-1);
  expect(pieces.length).toBeGreaterThan(2);
  expect(text.endsWith(token)).toBe(true);
  expect(firstLine + text.split('\n').length - 1).toBe(400_001);
});

test('windows lose no word, cut none, and count lines right', () => {
  const gaps = fc.array(fc.constantFrom(' ', '\n', '\r\n', '","', '\n\n', '을'), { maxLength: 600, size: 'max' });
  const property = fc.property(gaps, fc.integer({ min: 1, max: 500 }), (between, step) => {
    const wordsOf = (text, firstLine) =>
      text.split('\n').flatMap((line, at) => (line.match(/\w+/g) ?? []).map((word) => `${firstLine + at} ${word}`));
    const whole = between.map((gap, at) => `w${at}x${gap}`).join('');
    const windows = new Windows(128, 16);
    const pieces = [];
    for (let at = 0; at < whole.length; at += step) pieces.push(...windows.add(whole.slice(at, at + step)));
    const seen = [...pieces, windows.rest()].flatMap(({ text, firstLine }) => wordsOf(text, firstLine));
    expect([...new Set(seen)]).toEqual(wordsOf(whole, 1));
  });
  fc.assert(property, { seed: 3 });
});

test('a PEM block is never given with its start and without its end', () => {
  const block = `-----BEGIN X-----\n${'abcdefgh\n'.repeat(5)}-----END X-----\n`;
  for (let lines = 450; lines < 530; lines++) {
    const windows = new Windows(1024, 128);
    const pieces = [...windows.add(`${'a\n'.repeat(lines)}${block}${'b\n'.repeat(600)}`), windows.rest()];
    const starts = pieces.filter(({ text }) => text.includes('BEGIN'));
    expect(starts.length > 0 && starts.every(({ text }) => text.includes(block))).toBe(true);
  }
});
