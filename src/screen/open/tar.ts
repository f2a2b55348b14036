import { ByteReader } from './byte-reader.js';
import type { Inner } from './inner.js';
import { isTarHeader } from './kind.js';
import type { Allowance } from './limits.js';
import type { Content } from './text.js';

const BLOCK = 512;
const PADDING = Buffer.alloc(BLOCK);

export async function* readTar(content: Content, allowance: Allowance): AsyncGenerator<Inner> {
  const reader = new ByteReader(content);
  let longName: string | undefined;
  let hasEnded = false;
  for (let header = await reader.peek(BLOCK); header.length > 0; header = await reader.peek(BLOCK)) {
    // Reading goes on past the closing blocks, since archives get joined and appended to.
    if (header.equals(PADDING)) {
      hasEnded = true;
      await reader.skipTo(reader.position + BLOCK);
      continue;
    }
    if (!isTarHeader(header) || !addsUp(header)) {
      yield { file: reader.take() };
      if (hasEnded) return;
      throw damaged();
    }
    hasEnded = false;
    allowance.spend(0, 1);
    const size = Number.parseInt(field(header, 124, 12).trim() || '0', 8);
    if (!(size >= 0)) throw damaged();
    const folder = header[262] === 0 ? field(header, 345, 155) : '';
    const name = longName ?? `${folder && `${folder}/`}${field(header, 0, 100)}`;
    const type = field(header, 156, 1);
    await reader.skipTo(reader.position + BLOCK);
    const end = reader.position + Math.ceil(size / BLOCK) * BLOCK;

    longName = undefined;
    if (type === 'L' || type === 'x') {
      const notes = (await reader.peek(Math.min(size, 8192))).toString();
      longName = type === 'L' ? notes.split('\0')[0] : /^\d+ path=(.*)$/m.exec(notes)?.[1];
      yield { name: 'file names', raw: reader.take(size) };
    } else {
      yield { name: 'file names', text: [`${name}\n${field(header, 157, 100)}`] };
      yield { name, file: reader.take(size), size };
    }
    if (!(await reader.skipTo(end))) throw damaged();
  }
}

function damaged(): Error {
  return new Error('it is a damaged or incomplete tar archive');
}

function field(header: Buffer, at: number, length: number): string {
  return header.toString('utf8', at, at + length).split('\0', 1)[0] ?? '';
}

/** The checksum counts its own field as spaces. */
function addsUp(header: Buffer): boolean {
  const sum = header.reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 0x20 : byte), 0);
  return sum === Number.parseInt(field(header, 148, 8), 8);
}
