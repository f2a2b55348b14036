import type { Span } from '../content.js';
import { currentWidths, isHangul, isIdeograph } from './widths.js';

/** The distance between lines, in ems. */
export const LINE_PITCH = 1.2;
// Renderers kern and round in their own ways.
const MARGIN = 1.03;
// LibreOffice sets Hangul apart from the Latin letters and digits that touch it.
const SCRIPT_GAP = 0.25;
const [NEWLINE, SPACE] = [0x0a, 0x20];

export interface Wrapped {
  /** Where each line starts in the plain text. There is always one. */
  starts: number[];
  /** In points. */
  widestLine: number;
  widestWord: number;
  breaksWords: boolean;
}

/** Breaks lines at spaces, and inside a word only if it is wider than a line. Korean breaks at spaces too. */
export function wrap(spans: readonly Span[], size: number, width: number): Wrapped {
  // This runs for every letter at every size tried, so it makes nothing new inside its loop.
  const widthOf = currentWidths();
  const starts = [0];
  let offset = 0;
  let line = 0;
  let word = 0;
  let wordStart = 0;
  let previous = SPACE;
  let widestLine = 0;
  let widestWord = 0;
  let breaksWords = false;
  for (const span of spans) {
    const { text } = span;
    for (let index = 0; index < text.length; index += previous > 0xffff ? 2 : 1) {
      const point = text.codePointAt(index) ?? SPACE;
      const gap = point > SPACE && previous > SPACE && isHangul(point) !== isHangul(previous) ? SCRIPT_GAP : 0;
      const advance = (widthOf(point, span) + gap) * size * MARGIN;
      previous = point;
      if (point <= SPACE) {
        if (point === NEWLINE) starts.push(offset + index + 1);
        line = point === NEWLINE ? 0 : line + advance;
        word = 0;
        continue;
      }
      if (isIdeograph(point)) word = 0;
      if (word === 0) wordStart = offset + index;
      if (line + advance > width && line > word) {
        starts.push(wordStart);
        line = word;
      }
      if (line + advance > width && line > 0) {
        starts.push(offset + index);
        line = 0;
        word = 0;
        breaksWords = true;
      }
      line += advance;
      word += advance;
      if (line > widestLine) widestLine = line;
      if (word > widestWord) widestWord = word;
    }
    offset += text.length;
  }
  return { starts, widestLine, widestWord, breaksWords };
}

export function heightOf(spans: readonly Span[], size: number, width: number): number {
  return wrap(spans, size, width).starts.length * size * LINE_PITCH;
}

/** A narrower width that takes no more lines, so that a heading does not end in one stranded word. */
export function balancedWidth(spans: readonly Span[], size: number, width: number): number {
  const lines = wrap(spans, size, width).starts.length;
  let balanced = width;
  for (let trial = width - size; lines > 1 && trial > width / 2; trial -= size) {
    const { starts, breaksWords } = wrap(spans, size, trial);
    if (starts.length > lines || breaksWords) break;
    balanced = trial;
  }
  return balanced;
}
