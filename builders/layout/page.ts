// A slide that has been laid out. Every length is in points.
import type { ChartShape } from '../chart/embed.js';
import type { Alignment, Paragraph, Span } from '../content.js';
import type { SlideState } from '../pptx/text.js';
import type { Colour } from '../themes.js';
import type { Turn } from './exif.js';

export interface Frame {
  x: number;
  y: number;
  w: number;
  h: number;
}

export interface Sizes {
  floor: number;
  body: number;
}

export interface SetParagraph {
  spans: Span[];
  size: number;
  colour?: Colour;
  align?: Alignment;
  spaceBefore?: number;
  /** The distance between its lines, where it must not depend on the font. */
  pitch?: number;
  /** The first line starts `hang` to the left of the indent, with the marker if there is one. */
  list?: { depth: number; indent: number; hang: number; marker?: Paragraph['marker'] };
}

export interface TextShape {
  kind: 'text';
  /** `body` may fill a placeholder, and a `label` never does. The last three stand on a panel. */
  role: 'title' | 'body' | 'label' | 'quote' | 'code' | 'card';
  frame: Frame;
  paragraphs: SetParagraph[];
}

export interface TableShape {
  kind: 'table';
  frame: Frame;
  columns: number[];
  /** The header comes first. */
  rows: { height: number; cells: SetParagraph[] }[];
}

export interface PictureShape {
  kind: 'picture';
  frame: Frame;
  data: Uint8Array;
  format: string;
  alt: string;
  turn: Turn;
}

/** A rule, a bar, a card's ground, or a placed shape with its text. */
export interface FillShape {
  kind: 'fill';
  name: string;
  frame: Frame;
  colour: Colour;
  preset?: 'rect' | 'roundRect' | 'ellipse';
  paragraphs?: SetParagraph[];
}

export interface LineEnd {
  x: number;
  y: number;
  /** The shape it is glued to, and the side: top, left, bottom or right, from 0. */
  glue?: { shape: FillShape; side: number };
}

export interface LineShape {
  kind: 'line';
  frame: Frame;
  from: LineEnd;
  to: LineEnd;
}

/** It writes itself, so that the code for that is loaded only for a deck that has one. */
interface DiagramShape {
  kind: 'diagram';
  frame: Frame;
  xml(slide: SlideState): string;
}

export type Shape = FillShape | LineShape | TextShape | ChartShape | DiagramShape | TableShape | PictureShape;

export interface Page {
  layout: 'title' | 'section' | 'content';
  shapes: Shape[];
  notes?: string;
}

export const FRAMES = {
  title: { title: { x: 80, y: 60, w: 800, h: 220 }, body: { x: 80, y: 328, w: 800, h: 156 } },
  section: { title: { x: 80, y: 110, w: 800, h: 170 }, body: { x: 80, y: 328, w: 800, h: 156 } },
  content: { title: { x: 60, y: 30, w: 840, h: 72 }, body: { x: 60, y: 118, w: 840, h: 376 } },
} satisfies Record<Page['layout'], Record<'title' | 'body', Frame>>;

/** The room between a panel's or a cell's edge and its text. */
export const PADDING = {
  panel: { x: 20, y: 18 },
  card: { x: 22, y: 18 },
  shape: { x: 10, y: 6 },
  cell: { x: 12, y: 6 },
};
export const SLIDE = { w: 960, h: 540 };
export const GUTTER = 36;
export const QUOTE_BAR = 5;

export function inset({ x, y, w, h }: Frame, by: { x: number; y: number }): Frame {
  return { x: x + by.x, y: y + by.y, w: w - 2 * by.x, h: h - 2 * by.y };
}

/** The frame of a line, which is flat when the line is level or upright. */
export function between(a: Pick<Frame, 'x' | 'y'>, b: Pick<Frame, 'x' | 'y'>): Frame {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), w: Math.abs(a.x - b.x), h: Math.abs(a.y - b.y) };
}

/** Sizes to try, from the one that suits down to the floor. */
export function sizesDown(from: number, floor: number): number[] {
  const sizes: number[] = [];
  for (let size = from; size > floor; size -= 2) sizes.push(size);
  return [...sizes, floor];
}

export { sum } from '../../src/system/index.js';
