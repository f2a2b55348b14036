import { crc32, deflateRawSync } from 'node:zlib';

const [STORED, DEFLATED] = [0, 8];
const [VERSION, UTF8_NAMES] = [20, 0x800];
// 1 January 1980, the format's first day, so that neither the clock nor the time zone shows in the bytes.
const DATE = 0x21;
/** Setting zlib up takes longer than a smaller file is worth. */
const SMALLEST_DEFLATED = 4096;

/**
 * Makes a zip archive of up to 65,535 files and 4 GiB. Long text is deflated; bytes, which are pictures, are stored.
 * Node's own zlib is faster at this than a zip library written in JavaScript.
 */
export function zip(files: ReadonlyMap<string, string | Uint8Array>): Buffer {
  const entries: Uint8Array[] = [];
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const [path, content] of files) {
    const name = Buffer.from(path);
    const raw = typeof content === 'string' ? Buffer.from(content) : content;
    const deflates = typeof content === 'string' && raw.length >= SMALLEST_DEFLATED;
    const packed = deflates ? deflateRawSync(raw, { level: 1, memLevel: 6, chunkSize: 4096 }) : raw;

    const header = Buffer.alloc(30);
    header.writeUInt32LE(0x04034b50, 0);
    header.writeUInt16LE(VERSION, 4);
    header.writeUInt16LE(UTF8_NAMES, 6);
    header.writeUInt16LE(deflates ? DEFLATED : STORED, 8);
    header.writeUInt16LE(DATE, 12);
    header.writeUInt32LE(crc32(raw), 14);
    header.writeUInt32LE(packed.length, 18);
    header.writeUInt32LE(raw.length, 22);
    header.writeUInt16LE(name.length, 26);
    entries.push(header, name, packed);

    const record = Buffer.alloc(46);
    record.writeUInt32LE(0x02014b50, 0);
    record.writeUInt16LE(VERSION, 4);
    header.copy(record, 6, 4);
    record.writeUInt32LE(offset, 42);
    directory.push(record, name);
    offset += header.length + name.length + packed.length;
  }

  const listing = Buffer.concat(directory);
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50, 0);
  end.writeUInt16LE(files.size, 8);
  end.writeUInt16LE(files.size, 10);
  end.writeUInt32LE(listing.length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...entries, listing, end]);
}
