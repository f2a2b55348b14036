import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { errorCode, invalid, type Problem } from './problem.js';
import { nodeCrypto } from './random.js';

export const MIB = 1024 * 1024;

/** The encoding that a byte order mark names; UTF-8 without one. */
export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** One form for text however it was saved: no BOM, LF line ends, composed characters. */
export function normalizeText(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');
}

/** Decodes what a person saved. Anything but Unicode text is refused, since a guess would garble it. */
export function decodeText(bytes: Uint8Array, name: string): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw notText(name);
  }
  if (text.includes('\0')) throw notText(name);
  return normalizeText(text);
}

/** Reads a file that the user named, or says why it cannot be used. */
export function readInput(path: string, limitBytes: number): Buffer {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw invalid(`${path} is a folder.`, 'A file is needed there.');
    if (stats.size > limitBytes) throw tooLarge(path, limitBytes);
    return stats.isFile() ? readFileSync(path) : readStream(path, limitBytes);
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') throw invalid(`${path} does not exist.`, 'Check the path.');
    throw code ? invalid(`${path} cannot be read (${code}).`, 'Check its path and permissions.') : error;
  }
}

/** A pipe or a device, such as the shell's `<(…)`, has no size to go by, and may never end. */
function readStream(path: string, limitBytes: number): Buffer {
  const file = openSync(path, 'r');
  try {
    return readToEnd(file, path, limitBytes);
  } finally {
    closeSync(file);
  }
}

export function readToEnd(descriptor: number, name: string, limitBytes: number): Buffer {
  const [buffer, chunks] = [Buffer.allocUnsafe(64 * 1024), [] as Buffer[]];
  for (let size = 0; size <= limitBytes; ) {
    const read = readSync(descriptor, buffer);
    if (read === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(buffer.subarray(0, read)));
    size += read;
  }
  throw tooLarge(name, limitBytes);
}

export function readText(path: string, limitBytes: number): string {
  return decodeText(readInput(path, limitBytes), path);
}

export function tooLarge(name: string, limitBytes: number): Problem {
  return invalid(`${name} is over the limit of ${limitBytes / MIB} MiB.`, 'Split it, or make it smaller.');
}

/** A SHA-256 over several parts, framed so that moving text from one part to the next changes it. */
export function digest(...parts: readonly (string | Uint8Array)[]): string {
  const hash = nodeCrypto().createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest('hex');
}

function notText(name: string): Problem {
  return invalid(
    `${name} is not UTF-8 text.`,
    'Save it as UTF-8. A file in CP949 converts with: iconv -f CP949 -t UTF-8',
  );
}

/** Colour codes come along with a pasted error. Node's function for this is slow to compile in a hook. */
export function withoutColours(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: it starts what is removed
  return text.replace(/\x1b\[[\d;?]*[a-zA-Z]/g, '');
}
