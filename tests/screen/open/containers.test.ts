import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Zip, ZipDeflate } from 'fflate';
import { expect, test } from 'vitest';
import { fakeToken } from '../../support/secrets.js';
import { hex, officeOf, opened, pdfOf, tarOf, zipOf } from './fixtures.js';

const token = fakeToken();
const [left, right] = [token.slice(0, 9), token.slice(9)];
// Repeats make sure that it is compressed, so that only opening it finds the value.
const note = `${'note '.repeat(50)}\n${token}\n`;
const run = (text) => `<w:r><w:rPr><w:b/></w:rPr><w:t>${text}</w:t></w:r>`;
const docx = officeOf(`<w:p>${run(left)}${run(right)}</w:p>`);
const archive = zipOf({ 'a.txt': note });
const drawn = `[${hex(left)} 5 ${hex(right)}] TJ`;
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const large = randomBytes(1_200_000);

function patched(bytes, mark, offset, values) {
  const copy = Buffer.from(bytes);
  copy.set(values, copy.indexOf(mark) + offset);
  return copy;
}

function withDescriptors() {
  const chunks = [];
  const writer = new Zip((_, chunk) => chunks.push(chunk));
  const member = new ZipDeflate('a.txt');
  writer.add(member);
  member.push(Buffer.from(note), true);
  writer.end();
  return Buffer.concat(chunks);
}

function asZip64() {
  const start = archive.indexOf('PK\x01\x02');
  const record = joined(archive.subarray(start, -22), [1, 0, 8, 0], Buffer.alloc(8));
  record.writeUInt32LE(note.length, record.length - 8);
  record.fill(255, 24, 28).writeUInt16LE(12, 30);
  const end = joined('PK\x06\x06', Buffer.alloc(52), 'PK\x06\x07', Buffer.alloc(16), 'PK\x05\x06', Buffer.alloc(18));
  end.fill(255, 84, 96).writeUInt32LE(record.length, 40);
  end.writeUInt32LE(start, 48);
  return joined(archive.subarray(0, start), record, end);
}

const deleted = (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const attached = '<</F(a.zip)/EF<</F 6 0 R>>>>';

test.each([
  ['a zip', archive],
  ['zip64', asZip64()],
  ['a zip with data descriptors', withDescriptors()],
  ['a zip behind a launcher', joined('#!/bin/sh\n', archive)],
  ['text appended to a zip', joined(zipOf({}), note)],
  ['a member name', zipOf({ [token]: '' })],
  ['the end of a large member', zipOf({ a: `${'line\n'.repeat(500_000)}${token}` })],
  ['a second gzip member', joined(gzipSync('one'), gzipSync(note))],
  ['text after a padded gzip file', joined(gzipSync('one'), [0, 0], note)],
  ['a docx in a zip in a tar.gz', gzipSync(tarOf({ large, 'b.zip': zipOf({ large, 'c.docx': docx }) }))],
  ['joined tar archives', joined(tarOf({ a: 'one' }), tarOf({ b: gzipSync(note) }))],
  ['deleted text', officeOf(`<w:p>${run(left)}<w:ins>${run('new')}</w:ins>${deleted(right)}</w:p>`)],
  ['corrected text', officeOf(`<w:p>${run(left)}${deleted('old')}<w:ins>${run(right)}</w:ins></w:p>`)],
  ['a field code', officeOf(`<w:p><w:instrText>${left}</w:instrText><w:instrText>${right}</w:instrText></w:p>`)],
  ['a link target', officeOf(`<Relationship Target="https://example.com/?a=1&amp;b=${token.replace('_', '&#95;')}"/>`)],
  ['a rich cell', officeOf(`<si><r><t>${left}</t></r><r><t>${right}</t></r></si>`)],
  ['OpenDocument spans', officeOf(`<text:p>${left}<text:span>${right}</text:span></text:p>`)],
  ['HWPX runs', officeOf(`<hp:p><hp:t>${left}</hp:t><hp:t><hp:markpenBegin/>${right}</hp:t></hp:p>`)],
  ['an embedded document', officeOf('', { 'word/embeddings/a.docx': docx })],
  ['a PDF page', pdfOf(drawn)],
  ['a line that a PDF wraps', pdfOf(`${hex(token.slice(0, 18))} Tj 0 -12 Td ${hex(token.slice(18))} Tj`)],
  ['a PDF with only an owner password', pdfOf(drawn, { password: '' })],
  ['PDF properties', pdfOf('', { info: `/Subject ${hex(token)}` })],
  ['a PDF note', pdfOf('', { page: `/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents ${hex(token)}>>]` })],
  ['a PDF form', pdfOf('', { page: `/Annots[<</Subtype/Widget/FT/Tx/T(a)/Rect[0 0 9 9]/V ${hex(token)}>>]` })],
  ['a PDF attachment', pdfOf('', { catalog: `/Names<</EmbeddedFiles<</Names[(a)${attached}]>>>>`, extra: docx })],
  ['a file pinned to a page', pdfOf('', { page: `/Annots[<</Subtype/FileAttachment/FS${attached}>>]`, extra: docx })],
  ['a PDF stream that no page uses', pdfOf('', { extra: note })],
])('a value is found in %s', async (_, bytes) => {
  const { text, reason } = await opened(bytes);
  expect(reason).toBeUndefined();
  expect(text.includes(token)).toBe(true);
});

test('Korean is read from a PDF whose font names a character map', async () => {
  const system = '/CIDSystemInfo<</Registry(Adobe)/Ordering(Korea1)/Supplement 1>>';
  const inner = `<</Type/Font/Subtype/CIDFontType0/BaseFont/HY${system}/FontDescriptor<</FontName/HY/Flags 6>>>>`;
  const font = `<</Type/Font/Subtype/Type0/BaseFont/HY/Encoding/UniKS-UCS2-H/DescendantFonts[${inner}]>>`;
  const { pieces, reason } = await opened(pdfOf('<C554D638> Tj', { font }));
  expect([pieces[0].part, pieces[0].text.trim(), reason]).toEqual(['page 1', '암호', undefined]);
  expect((await opened(pdfOf('<C554D638> Tj', { font: font.replace('UniKS', 'Other') }))).reason).toMatch(/PDF/);
});

test('paragraphs and cells stay apart', async () => {
  const { text } = await opened(
    officeOf(`<w:p>${run('a')}</w:p><w:p>${run('&lt;')}</w:p><c><v>1</v></c><c><v>2</v></c>`),
  );
  expect(text).toContain('a\n<\n1\t2\n');
});

const rowsOf = (table, row, cell) =>
  `<${table}>${[
    ['이름', '비밀번호', '비고'],
    ['김', '값', ''],
  ]
    .map((texts) => `<${row}>${texts.map(cell).join('')}</${row}>`)
    .join('')}</${table}>`;
const sheet = (body) => `<worksheet xmlns="http://schemas.openxmlformats.org/main">${body}</worksheet>`;
const strings = ['이름', '비밀번호', '비고', '김', '값'];

test.each([
  ['docx', officeOf(rowsOf('w:tbl', 'w:tr', (text) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`))],
  ['hwpx', officeOf(rowsOf('hp:tbl', 'hp:tr', (text) => `<hp:tc><hp:p><hp:t>${text}</hp:t></hp:p></hp:tc>`))],
  [
    'OpenDocument',
    officeOf(
      rowsOf('table:table', 'table:table-row', (text) =>
        text ? `<table:table-cell><text:p>${text}</text:p></table:table-cell>` : '<table:table-cell/>',
      ),
    ),
  ],
  [
    'xlsx',
    zipOf({
      'xl/worksheets/sheet1.xml': sheet(
        rowsOf(
          'sheetData',
          'row',
          (text, at) => text && `<c r="${'ABC'[at]}1" t="s"><f>1</f><v>${strings.indexOf(text)}</v></c>`,
        ),
      ),
      'xl/sharedStrings.xml': sheet(strings.map((text) => `<si><t>${text}</t></si>`).join('')),
    }),
  ],
])('the cells of a table in %s stay under their headings', async (_, bytes) => {
  expect((await opened(bytes)).text).toContain('이름\t비밀번호\t비고\n김\t값\t\n');
});

test('a piece names its member, in Korean too', async () => {
  const korean = patched(zipOf({ XXXX: note }), 'PK\x01\x02', 46, [0xc7, 0xd1, 0xb1, 0xdb]);
  const { pieces } = await opened(tarOf({ 'a.zip': korean }));
  expect(pieces.find(({ text }) => text.includes(token)).part).toBe('a.zip > 한글');
});

test.each([
  ['an empty zip', zipOf({})],
  ['an empty gzip file', gzipSync('')],
  ['a padded gzip file', joined(gzipSync('one'), Buffer.alloc(512))],
  ['a PDF without text', pdfOf('')],
])('%s is not held', async (_, bytes) => {
  expect((await opened(bytes)).reason).toBeUndefined();
});

const compound = joined([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1], Buffer.alloc(504));
const zeros = gzipSync(Buffer.alloc(16 * 1024 * 1024));

test.each([
  ['it is an encrypted zip', patched(archive, 'PK\x01\x02', 8, [1])],
  ['a method other than deflate', patched(archive, 'PK\x01\x02', 10, [12])],
  ['its directory does not list', joined(archive, zipOf({ b: 'two' }))],
  ['it expands to more than 256 MiB', patched(archive, 'PK\x01\x02', 24, [0, 0, 0, 0x70])],
  ['it expands to more than 256 MiB', joined(...Array(20).fill(zeros))],
  ['damaged or incomplete gzip', joined(gzipSync('one'), note)],
  ['nested more than 8 deep', Array.from({ length: 9 }).reduce((inner) => gzipSync(inner), note)],
  ['password-protected Office', joined(compound, Buffer.from('EncryptedPackage\0', 'utf16le'))],
  ['protected by a password', officeOf('<manifest:encryption-data/>')],
  ['needs a password', pdfOf(drawn, { password: 'x' })],
])('a file is held with the reason "%s"', async (reason, bytes) => {
  expect((await opened(bytes)).reason).toContain(reason);
});

test('an unreadable member hides nothing in the others', async () => {
  const { text, reason } = await opened(zipOf({ bad: archive.subarray(0, 40), good: note }));
  expect(text).toContain(token);
  expect(reason).toBe('a file in it is a damaged or incomplete zip');
});

test.each([
  ['zip', docx, 300],
  ['tar.gz', gzipSync(tarOf({ a: docx })), 300],
  ['PDF', pdfOf('', { extra: note }), 15],
])('a %s that is cut short or has a flipped bit gives its value or is held', async (_, bytes, numRuns) => {
  // Without its first bytes it is no longer that kind of file.
  const places = fc.integer({ min: 20, max: bytes.length - 1 });
  const property = fc.asyncProperty(places, fc.integer({ min: -4, max: 7 }), async (at, bit) => {
    const broken = bit < 0 ? bytes.subarray(0, at) : bytes.map((byte, i) => (i === at ? byte ^ (1 << bit) : byte));
    const { text, reason } = await opened(broken);
    expect(text.includes(token) || /^(it|a file in it) /.test(reason)).toBe(true);
  });
  await fc.assert(property, { seed: 3, numRuns });
});
