import type { Span } from '../content.js';
import { LINE_PITCH, wrap } from '../text/wrap.js';
import { NOMINAL, type Size } from './geometry.js';

// A word longer than this, such as an address, is broken.
const LONGEST_WORD = 16 * NOMINAL;

/** The room that text takes in lines of about `ems`, with its words kept whole and its lines evened out. */
export function measureText(spans: readonly Span[], ems: number): Size {
  if (spans.length === 0) return { w: 0, h: 0 };
  const least = Math.min(LONGEST_WORD, wrap(spans, NOMINAL, Number.POSITIVE_INFINITY).widestWord) + 0.1;
  let best = wrap(spans, NOMINAL, Math.max(least, ems * NOMINAL));
  while (best.starts.length > 1 && best.widestLine - NOMINAL / 2 > least) {
    const narrower = wrap(spans, NOMINAL, best.widestLine - NOMINAL / 2);
    if (narrower.starts.length > best.starts.length) break;
    best = narrower;
  }
  return { w: best.widestLine + 2, h: best.starts.length * NOMINAL * LINE_PITCH };
}
