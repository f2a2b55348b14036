import { invalid } from '../../core/index.js';
import { type Line, spelledOut, textOf } from './lines.js';
import { Tape } from './tape.js';

/** More than any caller accepts, so the rest need not be worked out. */
const ENOUGH_PARTS = 30;

/** Up to this length it is quicker to try the whole text first. */
const SHORT = 20_000;

type Fits = (lines: Line[]) => boolean;

export function split(lines: Line[], fits: Fits): Line[][] {
  const length = lines.reduce((sum, { spans }) => sum + textOf(spans).length + 1, 0);
  if (length <= SHORT && fits(lines)) return [lines];
  const tape = new Tape(lines.map((line) => unlinkOversized(line, fits)));
  const parts: Line[][] = [];
  for (let from = tape.skipBlank(0), guess = 256; from < tape.text.length; ) {
    const fitsUpTo = (to: number): boolean => fits(tape.slice(from, to));
    const reach = furthest(from, tape.text.length, guess, fitsUpTo);
    const to = reach === tape.text.length ? reach : tape.cuts(from, reach).find(fitsUpTo);
    if (to === undefined)
      throw invalid('A room takes too little for any of this message to fit.', 'Shorten the subject.');
    const part = tape.slice(from, to);
    if (part.length > 0 && parts.push(part) > ENOUGH_PARTS) break;
    guess = to - from;
    from = tape.skipBlank(to);
  }
  return parts;
}

/** A link that no part can hold becomes text, which can be cut. */
function unlinkOversized(line: Line, fits: Fits): Line {
  const spans = line.spans.map((span) =>
    span.href && !fits([{ ...line, spans: [span] }]) ? { text: spelledOut(span), styles: span.styles } : span,
  );
  return { ...line, spans };
}

/** Steps away from the guess and then halves, so the work follows the size of a part and not of the text. */
function furthest(from: number, end: number, guess: number, fits: (to: number) => boolean): number {
  let low = from;
  let high = end + 1;
  let next = Math.min(end, from + guess);
  for (let step = 1 + (guess >> 7); low < end && high - low > 1 + (low - from) / 128; step *= 4) {
    if (fits(next)) {
      low = next;
      next = Math.min(end, next + step);
    } else {
      high = next;
      next -= step;
    }
    if (next <= low || next >= high) next = (low + high) >> 1;
    if (high > end && low < end && end - low <= 1 + (low - from) / 128) return fits(end) ? end : low;
  }
  return low;
}
