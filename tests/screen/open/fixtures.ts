import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { textsOf } from '../../../src/screen/open/index.js';
import { zip } from '../../../src/system/index.js';

export async function opened(content: string | Uint8Array) {
  const pieces = [];
  let reason: string | undefined;
  try {
    for await (const piece of textsOf(Buffer.from(content))) pieces.push(piece);
  } catch (error) {
    reason = (error as Error).message;
  }
  return { pieces, reason, text: pieces.map(({ text }) => text).join('\n') };
}

export const zipOf = (files: Record<string, string | Uint8Array>) => zip(new Map(Object.entries(files)));

export function tarOf(files: Record<string, string | Uint8Array>) {
  const blocks = Object.entries(files).flatMap(([name, content]) => {
    const body = Buffer.from(content);
    const header = Buffer.alloc(512);
    header.write(name);
    header.write(body.length.toString(8).padStart(11, '0'), 124);
    header.write('        0', 148);
    header.write('ustar\x0000', 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export function officeOf(body: string, more = {}) {
  const xml = `<?xml version="1.0"?><root xmlns:w="http://schemas.openxmlformats.org/main">${body}</root>`;
  return zipOf({ '[Content_Types].xml': '<Types/>', 'word/document.xml': xml, ...more });
}

const md5 = (...parts: Uint8Array[]) => createHash('md5').update(Buffer.concat(parts)).digest();
const PAD = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');

function rc4(key: Uint8Array, data: Uint8Array) {
  const box = Array.from({ length: 256 }, (_, at) => at);
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + box[i] + key[i % key.length]) & 255;
    [box[i], box[j]] = [box[j], box[i]];
  }
  let [i, j] = [0, 0];
  return Buffer.from(data).map((byte) => {
    i = (i + 1) & 255;
    j = (j + box[i]) & 255;
    [box[i], box[j]] = [box[j], box[i]];
    return byte ^ box[(box[i] + box[j]) & 255];
  });
}

export const hex = (text: string) => `<${Buffer.from(text).toString('hex')}>`;

/** A PDF of one page. `extra` is the stream of object 6; a password, even an empty one, encrypts the streams. */
export function pdfOf(drawing: string, { page = '', catalog = '', info = '', font = '', extra = '', password } = {}) {
  const padded = Buffer.concat([Buffer.from(password ?? ''), PAD]).subarray(0, 32);
  const key = md5(padded, PAD, Buffer.from([252, 255, 255, 255]), Buffer.from('id')).subarray(0, 5);
  const stream = (number: number, content: string | Uint8Array) => {
    const packed = deflateSync(content);
    const ownKey = md5(key, Buffer.from([number, 0, 0, 0, 0])).subarray(0, 10);
    const body = password === undefined ? packed : rc4(ownKey, packed);
    return `<</Length ${body.length}/Filter/FlateDecode>>\nstream\n${body.toString('latin1')}\nendstream`;
  };
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>${page}>>`,
    stream(4, `BT /F 9 Tf 20 700 Td ${drawing} ET`),
    font || '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    stream(6, extra),
    `<<${info}>>`,
    `<</Filter/Standard/V 1/R 2/P -4/O<${PAD.toString('hex')}>/U<${rc4(key, PAD).toString('hex')}>>>`,
  ];
  let body = '%PDF-1.4\n';
  let table = 'xref\n0 9\n0000000000 65535 f \n';
  for (const [at, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const lock = password === undefined ? '' : '/Encrypt 8 0 R/ID[(id)(id)]';
  const trailer = `trailer\n<</Size 9/Root 1 0 R/Info 7 0 R${lock}>>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + trailer, 'latin1');
}
