import { errorText, MIB } from '../../core/index.js';
import { ByteReader } from './byte-reader.js';
import type { Inner, Reader } from './inner.js';
import { type Kind, kindOf, TELLING_BYTES } from './kind.js';
import { Allowance, MAX_DEPTH, MAX_HELD } from './limits.js';
import { type Content, plainTexts, windowsOf } from './text.js';
import type { Piece } from './windows.js';

const READERS: Record<Exclude<Kind, 'tar'>, () => Promise<Reader>> = {
  zip: async () => (await import('./zip.js')).readZip,
  gzip: async () => (await import('./gzip.js')).readGzip,
  pdf: async () => (await import('./pdf/read.js')).readPdf,
  compound: async () => (await import('./compound.js')).readCompound,
};

interface Place {
  allowance: Allowance;
  depth: number;
  part?: string;
}

/** The text of a container and of everything nested in it. */
export function walk(bytes: Buffer): AsyncIterable<Piece> {
  return open(bytes, bytes.length, { allowance: new Allowance(bytes.length), depth: 0 });
}

async function* open(content: Content, size: number, place: Place): AsyncGenerator<Piece> {
  if (!Buffer.isBuffer(content)) return yield* openStream(new ByteReader(content), size, place);
  const kind = kindOf(content);
  if (!kind) return yield* labelled(plainTexts(content), place);
  const read = kind === 'tar' ? (await import('./tar.js')).readTar : await READERS[kind]();
  yield* openEach(read(content, place.allowance), place);
}

/** Text and tar archives are read as they arrive; the other kinds are gathered first. */
async function* openStream(reader: ByteReader, size: number, place: Place): AsyncGenerator<Piece> {
  const head = await reader.peek(MIB);
  if (head.length < MIB) {
    yield* open(head, head.length, place);
    // This throws if the stream stopped short and did not end.
    await reader.skipTo(Infinity);
    return;
  }
  const kind = kindOf(head.subarray(0, TELLING_BYTES));
  const { allowance } = place;
  if (!kind) return yield* labelled(plainTexts(watchingTheEnd(head, reader.take())), place);
  if (kind === 'tar') return yield* openEach((await import('./tar.js')).readTar(reader.take(), allowance), place);

  const room = Buffer.allocUnsafe(Math.min(size, MAX_HELD - allowance.held));
  let length = 0;
  for await (const chunk of reader.take()) {
    if (length + chunk.length > room.length) throw new Error(`it is over ${MAX_HELD / MIB} MiB when unpacked`);
    length += chunk.copy(room, length);
  }
  allowance.held += length;
  try {
    yield* open(room.subarray(0, length), length, place);
  } finally {
    allowance.held -= length;
  }
}

/** Some containers show only at their end, and by then a stream has gone by. */
async function* watchingTheEnd(head: Buffer, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let tail = Buffer.alloc(0);
  for await (const chunk of chunks) {
    tail = Buffer.concat([tail, chunk.subarray(-TELLING_BYTES)]).subarray(-TELLING_BYTES);
    yield chunk;
  }
  if (kindOf(Buffer.concat([head.subarray(0, TELLING_BYTES), tail]))) {
    throw new Error('it is a large zip or PDF with other data in front');
  }
}

/** One unreadable member does not hide the findings in the others: its reason is thrown last. */
async function* openEach(inners: AsyncIterable<Inner>, { allowance, depth, part }: Place): AsyncGenerator<Piece> {
  if (depth >= MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
  let failure: unknown;
  for await (const inner of inners) {
    const place = { allowance, depth: depth + 1, part: [part, inner.name].filter(Boolean).join(' > ') || undefined };
    try {
      if ('text' in inner) yield* labelled(windowsOf(inner.text), place);
      else if ('raw' in inner) yield* labelled(plainTexts(inner.raw), place);
      else yield* open(inner.file, inner.size ?? Infinity, place);
    } catch (error) {
      if (allowance.isSpent) throw error;
      // The member's name is left out, since a name can be a secret too.
      failure ??= inner.name ? new Error(errorText(error).replace(/^it /, 'a file in it ')) : error;
    }
  }
  if (failure) throw failure;
}

async function* labelled(pieces: Iterable<Piece> | AsyncIterable<Piece>, { part }: Place): AsyncGenerator<Piece> {
  for await (const piece of pieces) if (piece.text) yield part ? { ...piece, part } : piece;
}
