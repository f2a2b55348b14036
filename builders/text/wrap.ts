import type { Span } from '../content.js';
import { currentWidths, isHangul } from './widths.js';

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
  const wrapped = { starts: [0], widestLine: 0, widestWord: 0, breaksWords: false };
  const widthOf = currentWidths();
  let [offset, line, word, wordStart, previous] = [0, 0, 0, 0, SPACE];
  for (const span of spans) {
    for (const character of span.text) {
      const point = character.codePointAt(0) ?? SPACE;
      const gap = point > SPACE && previous > SPACE && isHangul(point) !== isHangul(previous) ? SCRIPT_GAP : 0;
      const advance = (widthOf(point, span) + gap) * size * MARGIN;
      if (point === NEWLINE) {
        wrapped.starts.push(offset + 1);
        [line, word] = [0, 0];
      } else if (point === SPACE) {
        [line, word] = [line + advance, 0];
      } else {
        if (word === 0 || isIdeograph(point)) [word, wordStart] = [0, offset];
        if (line + advance > width && line > word) {
          wrapped.starts.push(wordStart);
          line = word;
        }
        if (line + advance > width && line > 0) {
          wrapped.starts.push(offset);
          wrapped.breaksWords = true;
          [line, word] = [0, 0];
        }
        line += advance;
        word += advance;
        wrapped.widestLine = Math.max(wrapped.widestLine, line);
        wrapped.widestWord = Math.max(wrapped.widestWord, word);
      }
      offset += character.length;
      previous = point;
    }
  }
  return wrapped;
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

/** Kana and Han, which are written without spaces. */
function isIdeograph(point: number): boolean {
  return (point >= 0x3041 && point <= 0x30fa) || (point >= 0x3400 && point <= 0x9fff);
}
