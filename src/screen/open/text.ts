import { isUtf8 } from 'node:buffer';
import { encodingOf, MIB } from '../../core/index.js';
import { countLines, type Piece, Windows } from './windows.js';

/** Bytes that are all in memory, or that arrive bit by bit. */
export type Content = Buffer | AsyncIterable<Buffer>;

const DECOMPOSED = /[\u0300-\u036f\u1100-\u11ff]/;
const COMPOSABLE = /[\u1100-\u11ff]{2,}|[A-Za-z][\u0300-\u036f]{1,8}/g;
const WIDE_ASCII = /[ -~]\0[ -~]\0[ -~]\0[ -~]\0(?:[\t\n\r -~]\0){4,}/g;

/** The ASCII that is written as UTF-16 within other bytes, each run on the line where it stood. */
function wideAscii(text: string): string {
  let found = '';
  let done = 0;
  for (const { 0: run, index } of text.matchAll(WIDE_ASCII)) {
    // In big-endian order the NUL comes first, which leaves the last character outside the match.
    const last = text[index - 1] === '\0' ? text.charAt(index + run.length).replace(/[^!-~]/, '') : '';
    found += `${'\n'.repeat(countLines(text, done, index))}${run.replaceAll('\0', '')}${last} `;
    done = index + run.length;
  }
  return found;
}

/** Hangul and Latin letters in their composed form. `normalize` on a whole text is quadratic in a run of accents. */
export function composed(text: string): string {
  return DECOMPOSED.test(text) ? text.replace(COMPOSABLE, (letters) => letters.normalize()) : text;
}

/** A piece as the rules should see it: composed, and followed by any UTF-16 that it hides. */
function readingsOf({ text, firstLine }: Piece): Piece[] {
  const pieces = [{ text: composed(text), firstLine }];
  const wide = text.includes('\0') && wideAscii(text);
  if (wide) pieces.push({ text: wide, firstLine });
  return pieces;
}

export async function* chunksOf(content: Content): AsyncGenerator<Buffer> {
  if (!Buffer.isBuffer(content)) return yield* content;
  for (let at = 0; at < content.length; at += MIB / 4) yield content.subarray(at, at + MIB / 4);
}

/** Decodes as the byte order mark says, and otherwise leniently as UTF-8. */
export async function* decode(content: Content, encoding?: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunksOf(content)) {
    decoder ??= new TextDecoder(encoding ?? encodingOf(chunk));
    yield decoder.decode(chunk, { stream: true });
  }
}

/** Cuts text into windows. If its source fails, what had arrived is still given before the error. */
export async function* windowsOf(texts: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Piece> {
  const windows = new Windows();
  try {
    for await (const text of texts) for (const window of windows.add(text)) yield* readingsOf(window);
  } catch (error) {
    yield* readingsOf(windows.rest());
    throw error;
  }
  yield* readingsOf(windows.rest());
}

export function plainTexts(content: Content): Piece[] | AsyncIterable<Piece> {
  if (!Buffer.isBuffer(content)) return windowsOf(decode(content));
  const encoding = encodingOf(content);
  if (encoding !== 'utf-8') return bothWays(content);
  // Excel and older editors save Korean as CP949. Whatever else it is, a second reading can only find more.
  if (!isUtf8(content) && !content.includes(0)) return inEach(content, [encoding, 'euc-kr']);
  if (content.length > MIB) return windowsOf(decode(content));
  return readingsOf({ text: content.toString().replace(/^\uFEFF/, ''), firstLine: 1 });
}

async function* inEach(bytes: Buffer, encodings: readonly string[]): AsyncGenerator<Piece> {
  for (const encoding of encodings) yield* windowsOf(decode(bytes, encoding));
}

/** Most programs append UTF-8 to a file whatever its byte order mark says. */
async function* bothWays(bytes: Buffer): AsyncGenerator<Piece> {
  yield* windowsOf(decode(bytes));
  // Without its NULs, the UTF-16 is not found a second time.
  yield* windowsOf(withoutNuls(decode(bytes, 'utf-8')));
}

async function* withoutNuls(texts: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const text of texts) yield text.replaceAll('\0', '\uFFFD');
}
