import type { Block } from '../content.js';
import type { Frame, Shape } from './page.js';

/** The least that can go on a slide: a line of text, a table's row, a picture. */
export interface Row {
  height: number;
  /** The space above it, when it follows a row of its own flow. */
  gap: number;
  /** A slide ends after it only if there is no other way. */
  keepWithNext: boolean;
  line?: number;
}

/** Content measured at one size, which can be cut between any two rows. Each kind of block supplies one. */
export interface Flow {
  /** What an error calls one of its rows. */
  rowName: string;
  rows: Row[];
  /** The height it takes again on each slide: padding, or a table's header. */
  overhead: number;
  /** How much more height it could use. */
  stretch?: number;
  /** Whether a word was wider than its line. */
  breaksWords?: boolean;
  /** With a slide to itself, it stands in the middle rather than at the top. */
  centred?: boolean;
  /** Called once for each slide, in order. */
  place(from: number, to: number, frame: Frame): Shape | Shape[];
}

export interface Setting {
  size: number;
  floor: number;
  room: Frame;
  /** The height that earlier blocks take. */
  above?: number;
  /** Whether it is the slide's only block. */
  alone?: boolean;
  /** Whether paragraphs may take spare height as space between them. */
  airy?: boolean;
  inCard?: boolean;
}

/** A block, ready to be measured at any size. */
export type Measure = (setting: Setting) => Flow;
export type MeasuresOf = (blocks: readonly Block[]) => Promise<Measure[]>;

const SHORT_LEAD_IN = 0.35;

/** The room under a short lead-in, which should not be left on a slide by itself. After more, a whole slide. */
export function roomLeft({ room, above = 0 }: Setting): Frame {
  return above <= room.h * SHORT_LEAD_IN ? { ...room, h: room.h - above } : room;
}

/** Keeps a few rows together, and leaves no row of a longer run alone at either end. */
export function staysWithNext(index: number, rows: number, few: number): boolean {
  return index < rows - 1 && (rows <= few || index === 0 || index === rows - 2);
}
