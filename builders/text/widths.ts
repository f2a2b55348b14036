import { AsyncLocalStorage } from 'node:async_hooks';
import type { Span } from '../content.js';

// Arial's advance widths from space to tilde, in thousandths of an em.
const REGULAR = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556,
  556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833,
  722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556,
  556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334,
  260, 334, 584,
];
const BOLD = [
  278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556,
  556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833,
  722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611,
  556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389,
  280, 389, 584,
];
const MONOSPACE = 0.6;
const EMOJI = 1.3;

// Verdana, among the widest of text faces, takes up to this much more than Arial, and has no thin letters.
const UNKNOWN = { scale: 1.22, thinnest: 0.42 };

export const MONOSPACED = /^(courier( new)?|consolas|menlo|monaco|cousine)$|mono\b|\bcode\b|coding|console|typewriter/i;

const inFonts = new AsyncLocalStorage<typeof widthOf>();

/** Whatever `work` measures is taken to be in a wide font. Decks being built at the same time are not affected. */
export function inUnknownFonts<Result>(
  { heading, body, code }: Record<'heading' | 'body' | 'code', string>,
  work: () => Result,
): Result {
  const thinnest = MONOSPACED.test(heading) || MONOSPACED.test(body) ? MONOSPACE : UNKNOWN.thinnest;
  const codeIsMonospaced = MONOSPACED.test(code);
  return inFonts.run((point, span) => {
    const width = widthOf(point, span);
    if (width === 0 || point >= 0x530 || (span.code && codeIsMonospaced)) return width;
    return Math.max(span.code ? MONOSPACE : thinnest, widthOf(point, { bold: span.bold }) * UNKNOWN.scale);
  }, work);
}

/** The measure for the fonts of the deck being laid out. */
export function currentWidths(): typeof widthOf {
  return inFonts.getStore() ?? widthOf;
}

export function isHangul(point: number): boolean {
  return point >= 0xac00 && point <= 0xd7a3;
}

/** Kana and Han, which are written without spaces. */
export function isIdeograph(point: number): boolean {
  return (point >= 0x3041 && point <= 0x30fa) || (point >= 0x3400 && point <= 0x9fff);
}

/** A character's width in ems. Where the font is not known it errs wide, so that text never takes more lines. */
function widthOf(point: number, { bold, code }: Pick<Span, 'bold' | 'code'>): number {
  if (point < 0x7f) return code ? MONOSPACE : ((bold ? BOLD : REGULAR)[point - 0x20] ?? 0) / 1000;
  if (isHangul(point) || isIdeograph(point)) return 1;
  const character = String.fromCodePoint(point);
  if (/[\p{Mn}\p{Cf}]/u.test(character)) return 0;
  // Accented Latin, Greek and Cyrillic.
  if (point < 0x530) return code ? MONOSPACE : /[\p{Lu}æœжмфшщыю]/u.test(character) ? 0.95 : 0.63;
  return /\p{Extended_Pictographic}/u.test(character) ? EMOJI : 1;
}
