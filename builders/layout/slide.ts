import type { Block, Paragraph, Slide, Span } from '../content.js';
import { titleTooLong } from '../problems.js';
import { toSpans } from '../text/spans.js';
import { heightOf } from '../text/wrap.js';
import { sideBySide, withCaption } from './beside.js';
import { measureCards } from './cards.js';
import { codeFlow } from './code.js';
import { measureColumns } from './columns.js';
import { coverPage } from './cover.js';
import { fitBody } from './fit.js';
import type { Measure } from './flow.js';
import { numbersFlow } from './numbers.js';
import { FRAMES, type Frame, type Page, type Sizes, sizesDown, type TextShape } from './page.js';
import { measurePicture, pictureFlow } from './picture.js';
import { placedShapes } from './placed.js';
import { proseFlow } from './prose.js';
import { quoteFlow } from './quote.js';
import { tableFlow } from './table.js';

const TALLEST_TITLE = 200;
const TOP_WITHOUT_TITLE = 48;

/** Sets one topic as large as suits, on as few slides as the floor allows. */
export async function layOut(slide: Slide, sizes: Sizes): Promise<Page[]> {
  const cover = coverPage(slide, sizes);
  const pages = cover ? [cover] : await contentPages(slide, sizes);
  if (slide.placed) pages[0]?.shapes.push(...(await placedShapes(slide.placed, sizes)));
  return pages;
}

async function contentPages(slide: Slide, sizes: Sizes): Promise<Page[]> {
  const { blocks = [] } = slide;
  const columns = await sideBySide(blocks, sizes);
  const measures = await measuresOf(withCaption(blocks, sizes));
  const beside = columns && (await measureColumns(columns, measuresOf));
  const title = toSpans(slide.title ?? '', { bold: true });
  let heading = fitTitle(title, sizes);
  let body = fitBody(measures, roomUnder(heading), sizes, beside);
  if (heading && body.count > 1) {
    const widest = body.count * 10;
    const plain = heading;
    heading = fitTitle([...title, counter(widest, widest)], sizes);
    if (heading?.frame.h !== plain.frame.h) body = fitBody(measures, roomUnder(heading), sizes);
  }

  const bodies = body.bands().map((band) => band.place(roomUnder(heading)));
  return (body.count > 0 ? bodies : [[]]).map((shapes, index) => {
    const spans = body.count > 1 ? [...title, counter(index + 1, body.count)] : title;
    const titles = heading ? [{ ...heading, paragraphs: heading.paragraphs.map((set) => ({ ...set, spans })) }] : [];
    return { layout: 'content', shapes: [...titles, ...shapes], notes: index === 0 ? slide.notes : undefined };
  });
}

function counter(position: number, count: number): Span {
  return { text: ` (${position}/${count})` };
}

/** Neighbouring paragraphs share one text box. */
async function measuresOf(blocks: readonly Block[]): Promise<Measure[]> {
  const measures: Measure[] = [];
  let open: Paragraph[] = [];
  for (const block of blocks) {
    if (block.kind === 'paragraph' && open[0] && !open[0].quote === !block.quote) {
      open.push(block);
      continue;
    }
    const paragraphs = block.kind === 'paragraph' ? [block] : [];
    open = paragraphs;
    if (block.kind === 'picture') {
      const picture = await measurePicture(block);
      measures.push((setting) => pictureFlow(picture, setting));
    } else if (block.kind === 'table') measures.push((setting) => tableFlow(block, setting));
    else if (block.kind === 'chart') measures.push((await import('../chart/flow.js')).measureChart(block));
    else if (block.kind === 'columns') measures.push(await measureColumns(block, measuresOf));
    else if (block.kind === 'cards') measures.push(await measureCards(block, measuresOf));
    else if (block.kind === 'numbers') measures.push((setting) => numbersFlow(block, setting));
    else if (block.kind === 'quote') measures.push((setting) => quoteFlow(block, setting));
    else if (block.kind === 'diagram') measures.push((await import('../diagram/flow.js')).measureDiagram(block));
    else if (block.kind === 'code') measures.push((setting) => codeFlow(block, setting));
    else measures.push((setting) => proseFlow(paragraphs, setting));
  }
  return measures;
}

function fitTitle(spans: Span[], { floor, body }: Sizes): TextShape | undefined {
  if (spans.length === 0) return undefined;
  const frame = FRAMES.content.title;
  const smallest = Math.max(floor, 28);
  const size = sizesDown(body + 8, smallest).find((trial) => heightOf(spans, trial, frame.w) <= frame.h) ?? smallest;
  const h = Math.max(frame.h, heightOf(spans, size, frame.w));
  if (h > TALLEST_TITLE) throw titleTooLong(size);
  return { kind: 'text', role: 'title', frame: { ...frame, h }, paragraphs: [{ spans, size }] };
}

function roomUnder(title: TextShape | undefined): Frame {
  const { body, title: usual } = FRAMES.content;
  const y = title ? body.y + title.frame.h - usual.h : TOP_WITHOUT_TITLE;
  return { ...body, y, h: body.y + body.h - y };
}
