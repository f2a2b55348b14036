// HWP 5, the format of Hancom's word processor: deflated streams of records in a compound file.
import { inflateRawSync } from 'node:zlib';
import { errorCode, MIB, nodeCrypto } from '../../core/index.js';
import { type Stream, streamsOf } from './compound-streams.js';
import { takeText } from './hwp-text.js';
import type { Inner } from './inner.js';
import { type Allowance, MAX_HELD } from './limits.js';

const [COMPRESSED, FOR_DISTRIBUTION] = [1, 4];
/** By a password, by DRM, by a certificate, or by both of the last two. */
const LOCKED = 0b101_0001_0010;
/** The header of the record that opens a scrambled stream, and that record's end. */
const [KEY_RECORD, KEY_RECORD_END] = [0x1000_001c, 260];

export function* readHwp(file: Buffer, allowance: Allowance): Generator<Inner> {
  try {
    const streams = streamsOf(file);
    const header = streams.find(({ name }) => name === 'FileHeader')?.bytes;
    if (!header?.includes('HWP Document File')) return;
    const flags = header.readUInt32LE(36);
    if (flags & LOCKED) throw new Error('it is an HWP document that is protected by a password or DRM');
    allowance.spend(0, streams.length);
    for (const stream of streams) yield* innersOf(stream, flags, allowance);
  } catch (error) {
    throw error instanceof RangeError || errorCode(error)
      ? new Error('it is a damaged or incomplete HWP document')
      : error;
  }
}

function* innersOf({ name, bytes }: Stream, flags: number, allowance: Allowance): Generator<Inner> {
  const stored = flags & FOR_DISTRIBUTION ? unscrambled(bytes) : bytes;
  if (/^Section\d+$/.test(name)) {
    const records = flags & COMPRESSED ? inflated(stored, allowance) : stored;
    yield { name, text: [takeText(records)] };
    // What is left has the targets of links, and the like.
    yield { name, raw: records };
    return;
  }
  let file = stored;
  try {
    file = inflated(stored, allowance);
  } catch (error) {
    // Each picture, script or embedded file may be deflated or not.
    if (!errorCode(error)) throw error;
  }
  // An embedded object starts with its length.
  yield { name: name.replace(/^\W/, ''), file: /\.OLE$/i.test(name) ? file.subarray(4) : file };
}

function inflated(bytes: Buffer, allowance: Allowance): Buffer {
  try {
    const whole = inflateRawSync(bytes, { maxOutputLength: MAX_HELD });
    allowance.spend(whole.length);
    return whole;
  } catch (error) {
    if (errorCode(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
    throw new Error(`it has a part of over ${MAX_HELD / MIB} MiB when unpacked`);
  }
}

/** A document "for distribution" opens without a password: its key comes along, masked by the C library's `rand`. */
function unscrambled(bytes: Buffer): Buffer {
  if (bytes.length < KEY_RECORD_END || bytes.readUInt32LE(0) !== KEY_RECORD) return bytes;
  const record = bytes.subarray(4, KEY_RECORD_END);
  let state = record.readUInt32LE(0);
  const rand = (): number => {
    state = Math.imul(state, 214_013) + 2_531_011;
    return state >>> 16;
  };
  const mask: number[] = [];
  while (mask.length < record.length) {
    const byte = rand() & 0xff;
    mask.push(...Array<number>((rand() & 0xf) + 1).fill(byte));
  }
  const keyAt = 4 + (record.readUInt8(0) & 0xf);
  const key = record.map((byte, at) => byte ^ (mask[at] as number)).subarray(keyAt, keyAt + 16);
  return nodeCrypto()
    .createDecipheriv('aes-128-ecb', key, null)
    .setAutoPadding(false)
    .update(bytes.subarray(KEY_RECORD_END));
}
