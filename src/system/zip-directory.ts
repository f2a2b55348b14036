import { isUtf8 } from 'node:buffer';

const [RECORD, END, END64, LOCATOR64] = ['PK\x01\x02', 'PK\x05\x06', 'PK\x06\x06', 'PK\x06\x07'];
const SEE_ZIP64 = 0xffffffff;

export interface ZipRecord {
  name: string;
  comment: string;
  encrypted: boolean;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  offset: number;
}

interface Directory {
  records: ZipRecord[];
  /** Where the directory and its closing records stand in the archive. */
  start: number;
  end: number;
}

export function damagedZip(): Error {
  return new Error('it is a damaged or incomplete zip');
}

export function readDirectory(bytes: Buffer, maxMembers: number): Directory {
  try {
    const end = bytes.lastIndexOf(END, -22, 'latin1');
    if (end < 0) throw damagedZip();
    const isZip64 = end >= 20 && bytes.toString('latin1', end - 20, end - 16) === LOCATOR64;
    const stop = isZip64 ? bytes.lastIndexOf(END64, end - 76, 'latin1') : end;
    const length = isZip64 ? Number(bytes.readBigUInt64LE(stop + 40)) : bytes.readUInt32LE(end + 12);
    const statedStart = isZip64 ? Number(bytes.readBigUInt64LE(stop + 48)) : bytes.readUInt32LE(end + 16);
    const start = stop - length;
    const records: ZipRecord[] = [];
    for (let at = start; at < stop; ) {
      if (records.length >= maxMembers) throw new Error('it holds too many files');
      // A launcher put in front of the archive moves everything by its length.
      at = readRecord(bytes, at, start - statedStart, records);
    }
    return { records, start, end: end + 22 };
  } catch (error) {
    throw error instanceof RangeError ? damagedZip() : error;
  }
}

/** Adds the record at `at` to the list, and returns where the next one starts. */
function readRecord(bytes: Buffer, at: number, shift: number, records: ZipRecord[]): number {
  if (at < 0 || bytes.toString('latin1', at, at + 4) !== RECORD) throw damagedZip();
  const extraAt = at + 46 + bytes.readUInt16LE(at + 28);
  const commentAt = extraAt + bytes.readUInt16LE(at + 30);
  const next = commentAt + bytes.readUInt16LE(at + 32);
  const wide = zip64Values(bytes.subarray(extraAt, commentAt));
  const field = (position: number): number => {
    const value = bytes.readUInt32LE(at + position);
    return value === SEE_ZIP64 ? (wide.shift() ?? value) : value;
  };
  records.push({
    name: label(bytes.subarray(at + 46, extraAt)),
    comment: label(bytes.subarray(commentAt, next)),
    encrypted: (bytes.readUInt16LE(at + 8) & 1) === 1,
    method: bytes.readUInt16LE(at + 10),
    crc: bytes.readUInt32LE(at + 16),
    // In the order that zip64 lists them.
    size: field(24),
    packedSize: field(20),
    offset: field(42) + shift,
  });
  return next;
}

function zip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = Math.min(3, extra.readUInt16LE(at + 2) >> 3);
    return Array.from({ length }, (_, index) => Number(extra.readBigUInt64LE(at + 4 + 8 * index)));
  }
  return [];
}

/** Korean Windows writes names in its own code page, and nothing in the archive says so. */
function label(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : new TextDecoder('euc-kr').decode(bytes);
}
