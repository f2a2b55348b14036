import type { Code, Paragraph } from '../content.js';
import { nestedTooDeep, underFloor } from '../problems.js';
import { plainText, toSpans } from '../text/spans.js';
import { wrap } from '../text/wrap.js';
import { type Flow, type Setting, staysWithNext } from './flow.js';
import { PADDING, sizesDown } from './page.js';
import { type Passage, textFlow } from './passages.js';

const DEEPEST = 9;
// On a slide with room to spare, the space between paragraphs grows by up to this share.
const AIR = 0.7;
// PowerPoint counts only within this range.
const [FIRST_NUMBER, LAST_NUMBER] = [1, 32767];

/** Takes paragraphs that are all quoted, or all not. */
export function proseFlow(paragraphs: readonly Paragraph[], { size, floor, room, inCard, airy }: Setting): Flow {
  const highest = paragraphs.reduce(
    (most, { marker }) => (typeof marker === 'number' ? Math.max(most, marker) : most),
    0,
  );
  const hangEms = Math.max(1.1, 0.85 + 0.56 * (highest ? String(highest).length : 0));

  const passages = paragraphs.map(
    ({ text, marker, depth = marker === undefined ? 0 : 1, heading, size: asked, line }, index): Passage => {
      if (depth > DEEPEST) throw nestedTooDeep(DEEPEST, line);
      if (asked !== undefined && !(asked >= floor)) throw underFloor(asked, floor, line);
      const hang = (asked ?? size) * hangEms;
      const spans = toSpans(text, heading ? { bold: true } : undefined);
      const uncountable = typeof marker === 'number' && (marker < FIRST_NUMBER || marker > LAST_NUMBER);
      return {
        spans: uncountable ? [{ text: `${marker}. ` }, ...spans] : spans,
        size: asked ?? (depth > 1 ? Math.max(floor, size - 2) : heading && inCard ? size + 2 : size),
        colour: heading ? 'accent' : undefined,
        spaceBefore: Math.round(size * (heading ? 0.9 : depth > 1 ? 0.3 : inCard ? 0.4 : depth > 0 ? 0.55 : 0.7)),
        list:
          depth > 0
            ? {
                depth,
                indent: (uncountable ? depth - 1 : depth) * hang,
                hang,
                marker: uncountable ? undefined : marker,
              }
            : undefined,
        keepWithNext: heading || (paragraphs[index + 1]?.depth ?? 0) > depth || plainText(spans).endsWith(':'),
        line,
      };
    },
  );
  return textFlow(paragraphs[0]?.quote ? 'quote' : 'body', passages, room.w, airy ? AIR : 0);
}

export function codeFlow({ text, line }: Code, { size, floor, room }: Setting): Flow {
  const lines = text.split('\n').map((source) => toSpans(source.replaceAll('\t', '    '), { code: true }));
  const longest = lines.reduce((most, spans) => Math.max(most, wrap(spans, 1, Infinity).widestLine), 0);
  // Smaller type reads better than a wrapped line of code.
  const unwrapped = sizesDown(size - 4, floor).find((trial) => longest * trial <= room.w - 2 * PADDING.panel.x);
  const passages = lines.map((spans, index) => ({
    spans,
    size: unwrapped ?? floor,
    keepWithNext: staysWithNext(index, lines.length, 10),
    line: line && line + index,
  }));
  return textFlow('code', passages, room.w);
}
