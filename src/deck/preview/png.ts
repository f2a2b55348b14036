// A PNG library deflates in JavaScript, and pdftoppm tries every filter on every row. Either takes ten times as long.
import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';

export const CHANNELS = 3;
const SIGNATURE = '89504e470d0a1a0a';
const [DEPTH, TRUE_COLOUR] = [8, 2];

/** Rows of red, green and blue bytes. */
export interface Pixels {
  width: number;
  height: number;
  data: Buffer;
}

/** It gives nothing for a file that is cut short. */
export function readPpm(file: Buffer): Pixels | undefined {
  const [, width = 0, height = 0] = file.toString('latin1', 0, 32).split(/\s+/).map(Number);
  const length = width * height * CHANNELS;
  return length > 0 && file.length > length ? { width, height, data: file.subarray(-length) } : undefined;
}

export async function toPng({ width, height, data }: Pixels): Promise<Buffer> {
  const stride = width * CHANNELS;
  // The zero before each row says that it is not filtered.
  const rows = Buffer.alloc(height * (1 + stride));
  for (let row = 0; row < height; row++) data.copy(rows, row * (1 + stride) + 1, row * stride, (row + 1) * stride);
  const header = Buffer.concat([word(width), word(height), Buffer.from([DEPTH, TRUE_COLOUR, 0, 0, 0])]);
  return Buffer.concat([
    Buffer.from(SIGNATURE, 'hex'),
    chunk('IHDR', header),
    chunk('IDAT', await promisify(deflate)(rows, { level: 3 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function chunk(type: string, content: Buffer): Buffer {
  const named = Buffer.concat([Buffer.from(type), content]);
  return Buffer.concat([word(content.length), named, word(crc32(named))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
