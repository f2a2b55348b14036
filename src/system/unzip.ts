import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import { damagedZip, readDirectory, type ZipRecord } from './zip-directory.js';

const [STORED, DEFLATED] = [0, 8];
const CHUNK = 256 * 1024;

export interface ZipMember extends ZipRecord {
  /** The content if it is small or stored, and otherwise a stream of it. Either is checked against its CRC. */
  read(): Buffer | AsyncIterable<Buffer>;
}

export interface Zip {
  members: ZipMember[];
  /** What belongs to no member: a program in front, the archive's comment, anything appended. */
  loose: Buffer[];
}

/** Lists a zip archive, inflating nothing until asked. Every error's message is a reason fit to show. */
export function unzip(bytes: Buffer, maxMembers: number): Zip {
  const { records, start, end } = readDirectory(bytes, maxMembers);
  const loose: Buffer[] = [];
  let done = 0;
  const members = records
    .sort((a, b) => a.offset - b.offset)
    .map((record): ZipMember => {
      const { offset } = record;
      // Members that overlap are how a small archive is made to expand without end.
      if (offset < done || offset + 30 > start || bytes.readUInt32LE(offset) !== 0x04034b50) throw damagedZip();
      loose.push(bytes.subarray(done, offset));
      const from = offset + 30 + bytes.readUInt16LE(offset + 26) + bytes.readUInt16LE(offset + 28);
      done = from + record.packedSize;
      const packed = bytes.subarray(from, done);
      return { ...record, read: () => unpack(record, packed) };
    });
  if (done > start) throw damagedZip();
  loose.push(bytes.subarray(done, start), bytes.subarray(end));
  return { members, loose: loose.filter((stretch) => stretch.length > 0) };
}

function unpack(record: ZipRecord, packed: Buffer): Buffer | AsyncIterable<Buffer> {
  const { method, size, crc, encrypted } = record;
  if (encrypted) throw new Error('it is an encrypted zip');
  const isStored = method === STORED || packed.length === 0;
  if (!isStored && method !== DEFLATED) throw new Error('it is a zip compressed with a method other than deflate');
  if (!isStored && size > 4 * CHUNK) return inflate(record, packed);
  try {
    const content = isStored ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 });
    if (content.length === size && crc32(content) === crc) return content;
  } catch {}
  throw damagedZip();
}

async function* inflate({ size, crc }: ZipRecord, packed: Buffer): AsyncGenerator<Buffer> {
  let [length, sum] = [0, 0];
  try {
    for await (const chunk of createInflateRaw({ chunkSize: CHUNK }).end(packed)) {
      length += chunk.length;
      if (length > size) break;
      sum = crc32(chunk, sum);
      yield chunk;
    }
  } catch {
    throw damagedZip();
  }
  if (length !== size || sum !== crc) throw damagedZip();
}
