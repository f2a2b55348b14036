import type { Paragraph } from '../content.js';
import { nestedTooDeep, underFloor } from '../problems.js';
import { plainText, toSpans } from '../text/spans.js';
import type { Flow, Setting } from './flow.js';
import { type Passage, textFlow } from './passages.js';

const DEEPEST = 9;
// On a slide with room to spare, the space between paragraphs grows by up to this share.
const AIR = 0.7;
// PowerPoint counts only within this range.
const [FIRST_NUMBER, LAST_NUMBER] = [1, 32767];
const FINE_PRINT = 14;

/** Takes paragraphs that are all quoted, or all not. */
export function proseFlow(paragraphs: readonly Paragraph[], setting: Setting): Flow {
  const highest = paragraphs.reduce(
    (most, { marker }) => (typeof marker === 'number' ? Math.max(most, marker) : most),
    0,
  );
  const hasBoxes = paragraphs.some(({ marker }) => marker === 'todo' || marker === 'done');
  const hangEms = Math.max(hasBoxes ? 1.4 : 1.1, 0.85 + 0.56 * (highest ? String(highest).length : 0));

  const passages = paragraphs.map((paragraph, index): Passage => {
    const { text, marker, heading, small, align, size: asked, line } = paragraph;
    const depth = depthOf(paragraph);
    if (depth > DEEPEST) throw nestedTooDeep(DEEPEST, line);
    if (asked !== undefined && !(asked >= setting.floor)) throw underFloor(asked, setting.floor, line);
    const hang = (asked ?? setting.size) * hangEms;
    const spans = toSpans(text, heading ? { bold: true } : undefined);
    const uncountable = typeof marker === 'number' && (marker < FIRST_NUMBER || marker > LAST_NUMBER);
    const list = uncountable
      ? { depth, indent: (depth - 1) * hang, hang: 0 }
      : { depth, indent: depth * hang, hang: marker === undefined ? 0 : hang, marker };
    const next = paragraphs[index + 1];
    return {
      spans: uncountable ? [{ text: `${marker}. ` }, ...spans] : spans,
      size: asked ?? sizeOf(paragraph, setting),
      colour: heading ? 'accent' : small ? 'muted' : undefined,
      align,
      spaceBefore: Math.round(setting.size * emsBefore(paragraph, paragraphs[index - 1], setting)),
      list: depth > 0 ? list : undefined,
      keepWithNext: heading || (next !== undefined && depthOf(next) > depth) || plainText(spans).endsWith(':'),
      line,
    };
  });
  return textFlow(paragraphs[0]?.quote ? 'quote' : 'body', passages, setting.room.w, setting.airy ? AIR : 0);
}

export function depthOf({ marker, depth = marker === undefined ? 0 : 1 }: Paragraph): number {
  return depth;
}

function sizeOf(paragraph: Paragraph, { size, floor, inCard }: Setting): number {
  if (paragraph.small) return Math.max(floor, Math.min(size, FINE_PRINT));
  if (depthOf(paragraph) > 1) return Math.max(floor, size - 2);
  return paragraph.heading && inCard ? size + 2 : size;
}

function emsBefore(paragraph: Paragraph, previous: Paragraph | undefined, { inCard }: Setting): number {
  if (paragraph.heading) return 0.9;
  if (paragraph.small && previous?.small) return 0.1;
  if (depthOf(paragraph) > 1) return 0.3;
  if (inCard) return 0.4;
  return depthOf(paragraph) > 0 ? 0.55 : 0.7;
}
