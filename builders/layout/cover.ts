import type { Block, Paragraph, Slide, Span } from '../content.js';
import { plainText, toSpans } from '../text/spans.js';
import { balancedWidth, heightOf, wrap } from '../text/wrap.js';
import { FRAMES, type Frame, type Page, type Sizes, sizesDown, sum, type TextShape } from './page.js';

export const COVER_TITLE_SIZES = { title: 54, section: 48 };
const SPACE_BEFORE = 8;
const MIXED_WORD = /^(?=\S*[가-힣])\S*[\dA-Za-z]/;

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
  const w = role === 'title' ? balancedWidth(texts.flat(), size, frame.w) : frame.w;
  const paragraphs = texts.map((spans, index) => ({
    spans: role === 'title' ? withWholeWords(spans, size, w) : spans,
    size,
    spaceBefore: index === 0 ? 0 : SPACE_BEFORE,
  }));
  return { kind: 'text', role, frame: { ...frame, w }, paragraphs };
}

/** LibreOffice parts a word such as 6시간 where its script changes, so a line that starts with one is started by hand. */
function withWholeWords(spans: Span[], size: number, width: number): Span[] {
  const { starts } = wrap(spans, size, width);
  const breaks = new Set(starts.map((start) => start - 1));
  const whole = plainText(spans);
  let offset = 0;
  return spans.map((span) => {
    const text = span.text.replace(/ /g, (space, at) =>
      breaks.has(offset + at) && MIXED_WORD.test(whole.slice(offset + at + 1)) ? '\n' : space,
    );
    offset += text.length;
    return { ...span, text };
  });
}
