import { longRuns } from './long-runs.js';
import { CONTEXTUAL } from './rules/contextual.js';
import { CUE_REACH, type Detector, hitOf, matchesOf, matchFrom, type Near } from './rules/detector.js';
import { familiesIn } from './rules/prefixed.js';
import { PRIVATE_KEYS, UNPREFIXED } from './rules/shaped.js';

/** A part of a text in which one rule can fire. */
export interface Stretch {
  detector: Detector;
  start: number;
  end: number;
}

type Span = [start: number, end: number];

// secretlint's time is quadratic in the findings of one call, so a stretch stays short.
const LONGEST_STRETCH = 2048;
const SIGN = '[!-~]';
/**
 * What every value known by its context has, and most prose lacks: a digit or an @ in a word of eight signs, or a capital
 * in one of ten. Spelt out, the signs are counted in half the time.
 */
const ODD_WORD = new RegExp(`[\\d@]${SIGN}*(?<=${SIGN.repeat(8)})|[A-Z]${SIGN}*(?<=${SIGN.repeat(10)})`);
/** How far past a word a shape may look to see that it has ended. */
const WORD_END = 6;
/** A word that ends near a cue is found by a digit or sign in this much of its end. */
const WORD_TAIL = 300;

/** Where each rule is worth running, the most telling rules first. Ordinary text gives nothing. */
export function* stretchesOf(text: string): Generator<Stretch> {
  for (const detector of detectorsFor(text)) {
    let stretch: Stretch | undefined;
    for (const [start, end] of placesOf(detector, text)) {
      if (stretch && end - stretch.start > LONGEST_STRETCH) {
        yield stretch;
        stretch = undefined;
      }
      stretch = { detector, start: stretch?.start ?? start, end };
    }
    if (stretch) yield stretch;
  }
}

/** The rules that can match at all. */
function detectorsFor(text: string): Detector[] {
  const runs = longRuns(text);
  const tokens = runs ? [...familiesIn(runs), ...UNPREFIXED].filter(({ shape }) => runs.search(shape) >= 0) : [];
  if (!ODD_WORD.test(text)) return tokens;
  return [...PRIVATE_KEYS, ...tokens, ...CONTEXTUAL].filter(
    ({ shape, needs, near }) => text.search(needs ?? near?.word ?? shape) >= 0,
  );
}

function* placesOf(detector: Detector, text: string): Generator<Span> {
  const { shape, near, preset } = detector;
  for (const match of near ? matchesNear(shape, near, text) : matchesOf(shape, text)) {
    // Code is full of lines such as `token = options.token`, which are not worth a call to secretlint.
    if (preset || hitOf(detector, match, text)) yield [match.index, match.index + match[0].length];
  }
}

/** The matches that have a cue within reach. Each search leaps to where the other left off, so the rarer sets the pace. */
function* matchesNear(shape: RegExp, { word, cue }: Near, text: string): Generator<RegExpExecArray> {
  let cueAt = -Infinity;
  for (let found = matchFrom(word, text, 0); found; ) {
    const end = found.index + found[0].length;
    for (const match of matchesOf(shape, text.slice(0, end + WORD_END), end - (found[1] as string).length)) {
      const from = Math.max(0, match.index - CUE_REACH);
      if (cueAt < from) cueAt = matchFrom(cue, text, from)?.index ?? Infinity;
      if (cueAt <= end + CUE_REACH) yield match;
    }
    found = matchFrom(word, text, Math.max(end, cueAt - CUE_REACH - WORD_TAIL));
  }
}
