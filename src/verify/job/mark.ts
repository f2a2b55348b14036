import { readSync } from 'node:fs';
import { encodingOf, MIB } from '../../core/index.js';

/** Where a completion mark stands in a log, with the text around it. */
export interface Mark {
  /** The offset just past it. */
  end: number;
  before: string;
  after: string;
}

export const WINDOW_BYTES = MIB;
const CONTEXT_BYTES = 4096;
/** Enough to see the words on either side of a mark. */
const NEAR_BYTES = 96;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours in a log are terminal escapes
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;
/** A denial, a wish, or a command that is only shown, as by `set -x`, make and npm. */
const NOT_MEANT =
  /(?:(?:\b(?:can)?not|n't|\bnever)(?: yet| be| been| fully| successfully){0,3} |\b(?:(?:failed|unable) to|until|will be|wait(?:s|ing)? for) ["']?|[미불]|--done[ =]["']?|(?:^|\n|[+>$&|;] )\s*(?:echo|printf) [^\n]*)$/i;
const DENIED_AFTER =
  /^(?: ?(?:[되하]지 ?[않못]|[되하]면|안 ?[됨됐되]|못|실패|대기(?!열)|예정|여부)|[을를] ?기다|율|["']? ?[:=] ?["']?(?:[Ff]alse|FALSE|null|None)\b|=0\b)/;
const CRASH =
  /Traceback \(most recent call last\)|Segmentation fault|core dumped|[Oo]ut of memory|^(?:Killed|Terminated|Aborted|panic: |Exception in thread |\w*Error: |(?:fatal|error): |npm (?:error|ERR!)|make\S*: \*\*\*)|\b(?:FATAL|CRITICAL|ERROR)\b(?![^\n]{0,10}\b0$)/m;

/** The last mark that ends between these offsets. It reads from the end, so a finished log costs one window. */
export function lastMark(fd: number, text: string, from: number, to: number): Mark | undefined {
  const encoding = encodingOf(readAt(fd, Buffer.alloc(2), 0));
  const decoder = new TextDecoder(encoding);
  const needles = [...new Set([text.normalize('NFC'), text.normalize('NFD')])].map((form) => encode(form, encoding));
  const margin = CONTEXT_BYTES + Math.max(...needles.map(({ length }) => length));
  const buffer = Buffer.allocUnsafe(Math.min(WINDOW_BYTES, to - from) + 2 * margin + 2);
  for (let high = to; high > from; high -= WINDOW_BYTES) {
    const low = Math.max(from, high - WINDOW_BYTES);
    // An even start keeps the halves of UTF-16 characters together.
    const start = Math.max(0, low - margin - ((low - margin) & 1));
    const bytes = readAt(fd, buffer.subarray(0, Math.min(to, high + CONTEXT_BYTES) - start), start);
    const around = (at: number, length: number, reach: number): [string, string] => {
      const plain = (part: Buffer): string => decoder.decode(part).replace(COLOUR, '').normalize();
      return [
        plain(bytes.subarray(Math.max(0, at - reach), at)),
        plain(bytes.subarray(at + length, at + length + reach)),
      ];
    };
    let last: Mark | undefined;
    for (const needle of needles) {
      // Searching forwards is several times faster, and most windows hold nothing.
      if (!bytes.includes(needle)) continue;
      for (let at = high - start - needle.length; at >= 0; at--) {
        at = bytes.lastIndexOf(needle, at);
        const end = start + at + needle.length;
        if (at < 0 || end <= (last?.end ?? low)) break;
        // A log may hold "incomplete" on every line, so the plainest case is settled without decoding.
        const isAstray = encoding === 'utf-8' ? [-2, -1, 0].every((step) => isLetter(bytes[at + step])) : at % 2 === 1;
        if (isAstray || !isMeant(text, ...around(at, needle.length, NEAR_BYTES))) continue;
        const [before, after] = around(at, needle.length, CONTEXT_BYTES);
        last = { end, before, after };
      }
    }
    if (last) return last;
  }
  return undefined;
}

/** Whether the end of the log is in some other encoding, in which a mark beyond ASCII cannot be recognised. */
export function isGarbled(fd: number, size: number): boolean {
  if (encodingOf(readAt(fd, Buffer.alloc(2), 0)) !== 'utf-8') return false;
  const tail = readAt(fd, Buffer.alloc(CONTEXT_BYTES), Math.max(0, size - CONTEXT_BYTES)).toString();
  // A character may be cut at either end.
  return tail.replace(/^\uFFFD{1,3}|\uFFFD$/g, '').includes('\uFFFD');
}

/** Whether the log's last lines, which come after this offset, tell of a crash. */
export function endsInCrash(fd: number, from: number, size: number): boolean {
  const start = Math.max(from, size - CONTEXT_BYTES);
  const tail = readAt(fd, Buffer.alloc(Math.max(0, size - start)), start);
  return CRASH.test(new TextDecoder(encodingOf(readAt(fd, Buffer.alloc(2), 0))).decode(tail).replace(COLOUR, ''));
}

export function readAt(fd: number, buffer: Buffer, position: number): Buffer {
  return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, position));
}

/** "incomplete" is not "complete", nor "step 100" "step 10". Korean joins endings to a word, so it has no such edges. */
function isMeant(text: string, before: string, after: string): boolean {
  if (/^[a-z\d]/i.test(text) && /(?<!\\)[a-z\d]$/i.test(before)) return false;
  if (/[a-z\d]$/i.test(text) && /^[a-z\d]/i.test(after)) return false;
  if ((/^\d/.test(text) && /\d[.,]$/.test(before)) || (/\d$/.test(text) && /^[.,]\d/.test(after))) return false;
  return !NOT_MEANT.test(before) && !DENIED_AFTER.test(after);
}

function isLetter(byte = 0): boolean {
  return (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
}

function encode(text: string, encoding: ReturnType<typeof encodingOf>): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
