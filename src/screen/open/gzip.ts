import { createGunzip, type Gunzip } from 'node:zlib';
import type { Inner } from './inner.js';
import type { Allowance } from './limits.js';

const [HAS_EXTRA, HAS_NAME, HAS_COMMENT] = [4, 8, 16];
const BEST_RATIO = 1032;
const MEMBER = Buffer.from([0x1f, 0x8b, 8]);

export async function* readGzip(bytes: Buffer, allowance: Allowance): AsyncGenerator<Inner> {
  if (bytes.length < 18) throw damaged();
  yield { name: 'file names', text: labelsOf(bytes) };
  // Inflating is far quicker than searching, so a file that could be a bomb is measured first.
  if (bytes.length * BEST_RATIO > allowance.bytes) {
    const size = await sizeOf(gunzip(bytes), allowance.bytes);
    if (size > allowance.bytes) allowance.spend(size);
  }
  const stream = gunzip(bytes);
  yield { file: metered(inflated(stream), allowance) };
  if (!stream.readableEnded) return;
  // zlib stops without a word at bytes that follow the last member.
  const rest = bytes.subarray(stream.bytesWritten);
  const next = rest.indexOf(MEMBER);
  yield { file: rest.subarray(0, next < 0 ? rest.length : next) };
  if (next >= 0) yield { file: rest.subarray(next) };
}

function damaged(): Error {
  return new Error('it is a damaged or incomplete gzip file');
}

function gunzip(bytes: Buffer): Gunzip {
  return createGunzip({ chunkSize: 256 * 1024 }).end(bytes);
}

async function sizeOf(stream: Gunzip, limit: number): Promise<number> {
  let size = 0;
  try {
    for await (const { length } of stream) {
      size += length;
      if (size > limit) break;
    }
  } catch {
    // The reading that follows meets the same damage, and gives what comes before it.
  }
  return size;
}

async function* inflated(stream: Gunzip): AsyncGenerator<Buffer> {
  try {
    yield* stream;
  } catch {
    throw damaged();
  }
}

export async function* metered(chunks: AsyncIterable<Buffer>, allowance: Allowance): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    allowance.spend(chunk.length);
    yield chunk;
  }
}

/** The original name and the comment in the header. */
function* labelsOf(bytes: Buffer): Generator<string> {
  const flags = bytes.readUInt8(3);
  let at = flags & HAS_EXTRA ? 12 + bytes.readUInt16LE(10) : 10;
  for (const flag of [HAS_NAME, HAS_COMMENT]) {
    if (!(flags & flag)) continue;
    const end = bytes.indexOf(0, at);
    yield `${bytes.toString('utf8', at, end)}\n`;
    at = end + 1;
  }
}
