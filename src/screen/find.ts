import { type Stretch, stretchesOf } from './prefilter.js';
import { unescaped } from './unescape.js';

export interface Secret {
  /** Counted from 1 within the text. */
  line: number;
  rule: string;
  value: string;
}

let engine: Promise<typeof import('./engine.js')> | undefined;

/** Whether no rule can fire. That is so for nearly every text, and quicker to learn without waiting on a generator. */
export function isPlainlyClean(raw: string): boolean {
  return stretchesOf(unescaped(raw)).next().done === true;
}

/** The secrets of one text, found as they are asked for. secretlint is loaded only once a rule can fire. */
export async function* secretsIn(
  raw: string,
  prefilter: (text: string) => Iterable<Stretch> = stretchesOf,
): AsyncGenerator<Secret> {
  const text = unescaped(raw);
  const lineAt = lineCounter(text);
  let claimed: Uint8Array | undefined;
  for (const stretch of prefilter(text)) {
    engine ??= import('./engine.js');
    for (const { start, end, value } of await (await engine).lint(text, stretch)) {
      claimed ??= new Uint8Array(text.length);
      // A more telling rule has already reported all of this.
      if (!claimed.subarray(start, end).includes(0)) continue;
      claimed.fill(1, start, end);
      yield { line: lineAt(start), rule: stretch.detector.id, value };
    }
  }
}

/** Counts on from the last position asked for, since each rule's findings come in order. */
function lineCounter(text: string): (position: number) => number {
  let [line, counted] = [1, 0];
  return (position) => {
    if (position < counted) [line, counted] = [1, 0];
    for (; counted < position; counted++) if (text.charCodeAt(counted) === 10) line++;
    return line;
  };
}
