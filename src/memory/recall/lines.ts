import { withoutColours } from '../../core/index.js';

/** A line of a note that has something to say. */
export interface Line {
  /** Counted from 1. */
  number: number;
  text: string;
  /** A `label` is a line of front matter that names the note's subject. */
  kind: 'body' | 'heading' | 'label';
}

const LABEL = /^(?:title|name|tags|aliases|keywords):|^\s*- /i;
const BOOKKEEPING =
  /^(?:id|type|date|created|updated|modified|count|first|last|\w+_(?:at|seen)|layout|draft):|^\w+:\s*$/i;
const ONLY_MARKUP = /^[\s\-=*_|:>#+]*$|^\s*(?:```|~~~)/;

/** The lines from `first` to `last`, without blank ones, bare markup, dates and counts, and those that hold a secret. */
export function linesOf(text: string, hidden: readonly number[] = [], first = 1, last = Infinity): Line[] {
  const all = withoutColours(text).split('\n');
  const matterEnds = all[0]?.trim() === '---' ? all.findIndex((line, at) => at > 0 && line.trim() === '---') : -1;
  const leftOut = new Set(hidden);
  const lines: Line[] = [];
  let inCode = false;
  for (let at = 0; at < Math.min(all.length, last); at++) {
    const line = all[at] as string;
    if (line.startsWith('```') || line.startsWith('~~~')) inCode = !inCode;
    if (at + 1 < first || leftOut.has(at + 1) || ONLY_MARKUP.test(line)) continue;
    if (at < matterEnds && BOOKKEEPING.test(line)) continue;
    const heading = !inCode && /^#{1,6}\s/.test(line);
    const kind = at < matterEnds ? (LABEL.test(line) ? 'label' : 'body') : heading ? 'heading' : 'body';
    lines.push({ number: at + 1, text: line.trim(), kind });
  }
  return lines;
}
