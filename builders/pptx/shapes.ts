import { chartFrameXml } from '../chart/embed.js';
import { type FillShape, PADDING, type Page, QUOTE_BAR, type TextShape } from '../layout/page.js';
import { bodyXml, shapeXml } from './box.js';
import { arrowXml } from './connector.js';
import { pictureXml } from './pictures.js';
import type { Layout, Slot } from './slots.js';
import { tableXml } from './table.js';
import { paragraphsXml, type SlideState } from './text.js';
import { extent } from './xml.js';

const NAMES = { title: 'Title', body: 'Text', label: 'Text', quote: 'Quote', code: 'Code', card: 'Card' };
const PLAIN = { body: bodyXml('t') };
const PANEL = { body: bodyXml('ctr', PADDING.panel), ground: 'panel' } as const;
const CARD = { body: bodyXml('t', PADDING.card), ground: 'panel' } as const;
const LOOKS = { title: PLAIN, body: PLAIN, label: PLAIN, quote: PANEL, code: PANEL, card: CARD };

/** The shapes of a slide, in reading order. Its title and its first body texts fill the layout's placeholders. */
export function shapesXml({ shapes }: Page, layout: Layout, slide: SlideState): string {
  const free = [...layout.bodies];
  const ids = new Map<FillShape, number>();
  const xml = shapes.map((shape) => {
    if (shape.kind === 'chart') return chartFrameXml(shape, ++slide.lastId, shapes.indexOf(shape));
    if (shape.kind === 'picture') return pictureXml(shape, ++slide.lastId, slide.parts, slide.part);
    if (shape.kind === 'table') return tableXml(shape, slide);
    if (shape.kind === 'diagram') return shape.xml(slide);
    if (shape.kind === 'fill') return fillXml(shape, ids, slide);
    if (shape.kind === 'line') return arrowXml(shape, ids, slide);
    const slot = shape.role === 'title' ? layout.title : shape.role === 'body' ? free.shift() : undefined;
    return slot ? placeholderXml(shape, slot, slide) : textBoxXml(shape, slide);
  });
  return xml.join('');
}

function placeholderXml({ role, frame, paragraphs }: TextShape, slot: Slot, slide: SlideState): string {
  return shapeXml(++slide.lastId, {
    name: NAMES[role],
    placeholder: slot.placeholder,
    frame: extent(frame) === extent(slot.frame) ? undefined : frame,
    paragraphs: paragraphsXml(paragraphs, slide, role),
  });
}

function textBoxXml({ role, frame, paragraphs }: TextShape, slide: SlideState): string {
  const text = paragraphsXml(paragraphs, slide);
  const box = shapeXml(++slide.lastId, { name: NAMES[role], frame, ...LOOKS[role], paragraphs: text });
  if (role !== 'quote') return box;
  return box + shapeXml(++slide.lastId, { name: 'Quote bar', frame: { ...frame, w: QUOTE_BAR }, ground: 'accent' });
}

function fillXml(shape: FillShape, ids: Map<FillShape, number>, slide: SlideState): string {
  const { name, frame, colour, preset = 'rect', paragraphs } = shape;
  ids.set(shape, ++slide.lastId);
  const text = paragraphs && { body: bodyXml('ctr', PADDING.shape), paragraphs: paragraphsXml(paragraphs, slide) };
  return shapeXml(slide.lastId, { name, frame, ground: colour, preset, ...text });
}
