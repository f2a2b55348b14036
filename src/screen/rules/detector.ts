/** One kind of secret: a shape, which is cheap to look for, and a judgement of what has that shape. */
export interface Detector {
  id: string;
  /**
   * A global expression whose match ends with the group `value`. A group `lead`, in a lookbehind, is the value's start.
   * So that time stays linear, a part is unbounded only if nothing after it can fail, or few matches can reach it.
   */
  shape: RegExp;
  /** For a shape that is slow to compile: a plain expression that matches in every text that the shape does. */
  needs?: RegExp;
  /** For a shape that is slow to look for. */
  near?: Near;
  /** The secret itself, the same in any context, or nothing for a look-alike. */
  judge(value: string, context: Context): string | undefined;
  /** The rule of secretlint's own preset that decides, in place of `shape`. */
  preset?: string;
}

/** Two global expressions that are quick to look for, and tell where a shape is worth trying. */
export interface Near {
  /** Matches up to the end of each word that could hold the value, and captures the whole word. */
  word: RegExp;
  /** Matches within `CUE_REACH` of every secret. */
  cue: RegExp;
}

export interface Context {
  /** The few characters before the match. */
  before: string;
  groups: Record<string, string | undefined>;
  /** The whole text, and where in it the match starts. */
  place?: { text: string; index: number };
}

export interface Hit {
  start: number;
  end: number;
  value: string;
}

/** How far outside its match a shape or a judgement may look. */
export const MARGIN = 128;
export const CUE_REACH = 200;

/** `lastIndex` is set on every call, because the expression is shared with whoever runs while a search is paused. */
export function matchFrom(expression: RegExp, text: string, from: number): RegExpExecArray | null {
  expression.lastIndex = from;
  return expression.exec(text);
}

export function* matchesOf(shape: RegExp, text: string, from = 0): Generator<RegExpExecArray> {
  for (let match = matchFrom(shape, text, from); match; match = matchFrom(shape, text, match.index + match[0].length)) {
    yield match;
  }
}

/** The secret in a match, unless it is a look-alike. */
export function hitOf({ judge }: Detector, match: RegExpExecArray, text: string): Hit | undefined {
  const { index, 0: whole, groups = {} } = match;
  const found = `${groups.lead ?? ''}${groups.value}`;
  const value = judge(found, { groups, place: { text, index }, before: text.slice(Math.max(0, index - 20), index) });
  if (!value) return undefined;
  const start = index + whole.length - found.length;
  return { start, end: start + (found.startsWith(value) ? value : found).length, value };
}
