import { createCipheriv, randomBytes } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import CFB from 'cfb';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { streamsOf } from '../../../src/screen/open/compound-streams.js';
import { scratchHome } from '../../support/home.js';
import { fakeToken } from '../../support/secrets.js';
import { opened, zipOf } from './fixtures.js';

const token = fakeToken();
const wide = (text) => Buffer.from(text, 'utf16le');
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const control = (code) => `${code}\u6b6c\u2568\0\n\r\0${code}`;

function record(kind, body, level = 0) {
  const tag = kind + level * 2 ** 10;
  const header = body.length < 0xfff ? words(tag + body.length * 2 ** 20) : words(tag + 0xfff * 2 ** 20, body.length);
  return Buffer.concat([header, body]);
}
const section = (...paragraphs) =>
  Buffer.concat(paragraphs.flatMap((text) => [record(66, Buffer.alloc(24)), record(67, wide(`${text}\r`))]));

function compoundOf(streams) {
  const file = CFB.utils.cfb_new();
  for (const [path, bytes] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${path}`, Buffer.from(bytes));
  return Buffer.from(CFB.write(file, { type: 'buffer' }));
}

function hwpOf(body, more = {}, flags = 1) {
  const FileHeader = Buffer.alloc(256);
  FileHeader.write('HWP Document File');
  words(0x05_01_00_00, flags).copy(FileHeader, 32);
  return compoundOf({ FileHeader, 'BodyText/Section0': flags & 1 ? deflateRawSync(body) : body, ...more });
}

function forDistribution(body) {
  // From seed 1, Microsoft's rand gives 41, 18467, 6334, 26500, 19169, 15724: runs of 4 × 41, 5 × 190 and 13 × 225.
  const mask = [...Array(4).fill(41), ...Array(5).fill(190), ...Array(13).fill(225)];
  const head = Buffer.concat([words(1), randomBytes(252)]);
  const key = head.map((byte, at) => byte ^ mask[at]).subarray(5, 21);
  const cipher = createCipheriv('aes-128-ecb', key, null);
  const scrambled = Buffer.concat([record(28, head), cipher.update(deflateRawSync(body)), cipher.final()]);
  return hwpOf(section('배포용 문서입니다'), { 'ViewText/Section0': scrambled }, 5);
}

const split = section(`${token.slice(0, 9)}${control('\x03')}${token.slice(9)}`);
const embedded = Buffer.concat([words(0), hwpOf(split)]);

test.each([
  ['a paragraph with a control in the middle', hwpOf(split)],
  ['a document saved without compression', hwpOf(split, {}, 0)],
  ['a long paragraph', hwpOf(section(`${randomBytes(9000).toString('hex')} ${token}`))],
  ['a second section', hwpOf(section('첫 쪽'), { 'BodyText/Section1': deflateRawSync(split) })],
  ['the target of a link', hwpOf(record(71, Buffer.concat([Buffer.alloc(11), wide(`https\\://a/?t=${token};1;`)])))],
  ['an embedded document', hwpOf(section(), { 'BinData/BIN0001.OLE': deflateRawSync(embedded) })],
  ['a document for distribution', forDistribution(split)],
  ['a document in a zip', zipOf({ '보고서.hwp': hwpOf(split) })],
])('a value is found in HWP: %s', async (_, bytes) => {
  const { text, reason } = await opened(bytes);
  expect([text.includes(token), reason]).toEqual([true, undefined]);
});

test('a password under a Korean label is reported once, with its section and paragraph', async () => {
  const { write, waybill } = scratchHome();
  const picture = { 'BinData/BIN0001.png': randomBytes(5000) };
  write({
    'a.hwp': hwpOf(section('접속 안내', `비밀번호:${control('\t')}${token.slice(-9)}7!`), picture),
    'b.hwp': hwpOf(section('접속 안내'), picture),
  });
  expect((await waybill('scan', '.')).items).toMatchObject([{ path: 'a.hwp', part: 'Section0', line: 2 }]);
});

test("a table's row is one line, with its empty cells", async () => {
  const cell = (column, text) => [
    record(72, words(1, 0, column, 0), 2),
    record(66, Buffer.alloc(24), 2),
    ...(text ? [record(67, wide(`${text}\r`), 3)] : []),
  ];
  const cells = [
    ['이름', '비밀번호', '비고'],
    ['김', '값', ''],
  ].flatMap((row) => row.flatMap((text, column) => cell(column, text)));
  const { text } = await opened(
    hwpOf(Buffer.concat([section('앞'), record(77, words(0), 2), ...cells, section('뒤')])),
  );
  expect(text).toContain('앞\n이름\t비밀번호\t비고\n김\t값\t\n뒤');
});

test.each([
  ['protected by a password', hwpOf(split, {}, 3)],
  ['damaged or incomplete HWP', hwpOf(split, { 'BodyText/Section1': 'not deflated' })],
  ['over 100 MiB', hwpOf(Buffer.alloc(101 * 2 ** 20))],
])('an HWP document is held with the reason "%s"', async (reason, bytes) => {
  expect((await opened(bytes)).reason).toContain(reason);
});

test('the streams of a compound file come out as they went in, past the 7 MB that its header can list', () => {
  const streams = Object.fromEntries([0, 1, 64, 4095, 4096, 4097, 8e6].map((size) => [`s${size}`, randomBytes(size)]));
  const read = new Map(streamsOf(compoundOf(streams)).map(({ name, bytes }) => [name, bytes]));
  for (const [name, bytes] of Object.entries(streams)) expect(read.get(name).equals(bytes), name).toBe(true);
});

test('whatever its tables say, a compound file is read to an end or held', async () => {
  const sound = hwpOf(split, { 'BinData/BIN0001.png': Buffer.alloc(5000, 1) });
  const change = fc.tuple(fc.integer({ min: 2, max: 700 }), fc.oneof(fc.integer({ min: -4, max: 20 }), fc.integer()));
  const property = fc.asyncProperty(fc.array(change, { maxLength: 12 }), async (changes) => {
    const broken = Buffer.from(sound);
    for (const [at, value] of changes) broken.writeInt32LE(value, 4 * at);
    expect((await opened(broken)).reason ?? 'it ').toMatch(/^(it|a file in it) /);
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
});
