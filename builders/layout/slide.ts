import type { Block, Paragraph, Slide, Span } from '../content.js';
import { DeckError, titleTooLong } from '../problems.js';
import { toSpans } from '../text/spans.js';
import { heightOf } from '../text/wrap.js';
import { coverPage } from './cover.js';
import type { Flow, Setting } from './flow.js';
import { FRAMES, type Frame, type Page, type Sizes, sizesDown, type TextShape } from './page.js';
import { type Pagination, paginate } from './paginate.js';
import { measurePicture, pictureFlow } from './picture.js';
import { codeFlow, proseFlow } from './prose.js';
import { tableFlow } from './table.js';

const TALLEST_TITLE = 200;
const TOP_WITHOUT_TITLE = 48;

type Measure = (setting: Setting) => Flow;

/** Sets one topic as large as suits, on as few slides as the floor allows. */
export async function layOut(slide: Slide, sizes: Sizes): Promise<Page[]> {
  const cover = coverPage(slide, sizes);
  if (cover) return [cover];

  const measures = await measuresOf(slide.blocks ?? []);
  const title = toSpans(slide.title ?? '', { bold: true });
  let heading = fitTitle(title, sizes);
  let body = fitBody(measures, roomUnder(heading), sizes);
  if (heading && body.count > 1) {
    const widest = body.count * 10;
    const plain = heading;
    heading = fitTitle([...title, counter(widest, widest)], sizes);
    if (heading?.frame.h !== plain.frame.h) body = fitBody(measures, roomUnder(heading), sizes);
  }

  return (body.count > 0 ? body.place() : [[]]).map((shapes, index) => {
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
  for (const block of blocks.flatMap(plainly)) {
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

function fitBody(measures: readonly Measure[], room: Frame, { floor, body }: Sizes): Pagination {
  let best: Pagination | undefined;
  let fault: unknown;
  for (const size of sizesDown(body, floor)) {
    const setting = { size, floor, room };
    try {
      const trial = paginate(
        measures.map((measure) => measure(setting)),
        setting,
      );
      if (!best || trial.count < best.count) best = trial;
      if (best.count <= 1) break;
    } catch (error) {
      // It may yet fit in smaller type.
      if (!(error instanceof DeckError)) throw error;
      fault = error;
    }
  }
  if (!best) throw fault;
  return best;
}

function plainly(block: Block): Block[] {
  const say = (text: Paragraph['text'] = '', heading = false): Paragraph => ({ kind: 'paragraph', text, heading });
  if (block.kind === 'columns') return block.columns.flat().flatMap(plainly);
  if (block.kind === 'cards')
    return block.cards.flatMap((card) => [say(card.title, true), ...(card.blocks ?? []).flatMap(plainly)]);
  if (block.kind === 'numbers') return block.numbers.flatMap(({ value, label }) => [say(value, true), say(label)]);
  if (block.kind === 'quote') return [{ ...say(block.text), quote: true }, say(block.by)];
  return [block];
}
