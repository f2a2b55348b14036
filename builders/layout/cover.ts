import type { Block, Paragraph, Slide, Span } from '../content.js';
import { toSpans } from '../text/spans.js';
import { balancedWidth, heightOf } from '../text/wrap.js';
import { FRAMES, type Frame, type Page, type Sizes, sizesDown, sum, type TextShape } from './page.js';

export const COVER_TITLE_SIZES = { title: 54, section: 48 };
const SPACE_BEFORE = 8;

/** A title or section slide, or nothing if the content is more than one can hold. */
export function coverPage({ layout, title = '', blocks = [], notes }: Slide, { floor, body }: Sizes): Page | undefined {
  if ((layout !== 'title' && layout !== 'section') || !blocks.every(isPlain)) return undefined;
  const frames = FRAMES[layout];
  const titleSizes = sizesDown(COVER_TITLE_SIZES[layout], Math.max(floor, 30));
  const heading = fit('title', [toSpans(title, { bold: true })], frames.title, titleSizes);
  const lines = blocks.map(({ text }) => toSpans(text));
  const under = fit('body', lines, frames.body, sizesDown(body - 2, Math.max(floor, 22)));
  if (!heading || !under) return undefined;
  return {
    layout,
    notes,
    shapes: [heading, under].filter(({ paragraphs }) => paragraphs.some(({ spans }) => spans.length > 0)),
  };
}

function isPlain(block: Block): block is Paragraph {
  return (
    block.kind === 'paragraph' && !block.depth && block.marker === undefined && !block.quote && block.size === undefined
  );
}

function fit(role: TextShape['role'], texts: Span[][], frame: Frame, sizes: number[]): TextShape | undefined {
  const size = sizes.find(
    (trial) => sum(texts.map((spans) => heightOf(spans, trial, frame.w) + SPACE_BEFORE)) <= frame.h,
  );
  if (size === undefined) return undefined;
  const paragraphs = texts.map((spans, index) => ({ spans, size, spaceBefore: index === 0 ? 0 : SPACE_BEFORE }));
  const w = role === 'title' ? balancedWidth(texts.flat(), size, frame.w) : frame.w;
  return { kind: 'text', role, frame: { ...frame, w }, paragraphs };
}
