import type { Quote } from '../content.js';
import { toSpans } from '../text/spans.js';
import { balancedWidth, wrap } from '../text/wrap.js';
import type { Flow, Setting } from './flow.js';
import { QUOTE_BAR, sizesDown } from './page.js';
import { type Passage, textFlow } from './passages.js';

const INDENT = 32;
const MARGIN_ALONE = 48;
const LARGE_LINES = 4;

/** A quote with a slide to itself is set larger, for as long as it takes only a few lines. */
export function quoteFlow({ text, by = '', line }: Quote, { size, floor, room, alone }: Setting): Flow {
  const margin = alone ? MARGIN_ALONE : 0;
  const most = room.w - 2 * margin - INDENT;
  const [words, source] = [toSpans(text), toSpans(by)];
  const large = sizesDown(alone ? size + 18 : size, size).find(
    (trial) => wrap(words, trial, most).starts.length <= LARGE_LINES,
  );
  const w = large ? balancedWidth(words, large, most) : most;
  const passages: Passage[] = [{ spans: words, size: large ?? size, keepWithNext: source.length > 0, line }];
  if (source.length > 0) {
    const spans = [{ text: '— ' }, ...source];
    passages.push({
      spans,
      size: Math.max(floor, size - 4),
      colour: 'muted',
      spaceBefore: size * 0.7,
      keepWithNext: false,
      line,
    });
  }
  const flow = textFlow('label', passages, w);
  return {
    ...flow,
    centred: true,
    place: (from, to, frame) => [
      { kind: 'fill', name: 'Quote bar', frame: { ...frame, x: frame.x + margin, w: QUOTE_BAR }, colour: 'accent' },
      ...[flow.place(from, to, { ...frame, x: frame.x + margin + INDENT, w })].flat(),
    ],
  };
}
