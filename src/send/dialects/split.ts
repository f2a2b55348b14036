import { invalid } from '../../core/index.js';
import { type Line, spelledOut } from './lines.js';
import { Tape } from './tape.js';

/** More than any caller accepts, so the rest need not be worked out. */
const ENOUGH_PARTS = 30;

type Fits = (lines: Line[]) => boolean;

export function split(lines: Line[], fits: Fits): Line[][] {
  if (fits(lines)) return [lines];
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

/** Doubles and then halves, so the work follows the size of a part and not of the text. */
function furthest(from: number, end: number, guess: number, fits: (to: number) => boolean): number {
  let low = from;
  let high = Math.min(end, from + guess);
  while (fits(high)) {
    if (high === end) return end;
    low = high;
    high = Math.min(end, 2 * high - from);
  }
  while (high - low > 1 + (low - from) / 256) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
