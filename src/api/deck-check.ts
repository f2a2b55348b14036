import type { DeckBuildOptions } from './deck.js';
import type { CommonOptions } from './options.js';
import type { Item } from './receipt.js';

export interface VerifyDeckOptions extends CommonOptions {
  /** The .pptx file. */
  file: string;
  /** The smallest type allowed on a slide of 13⅓ by 7.5 in, in points. Default: `deck.min_font`, else 18. */
  minFont?: number;
  /** Raises the default floor to 24 pt. */
  projector?: boolean;
}

/** A fault, a doubt, a check that found neither, or that check's control. */
export interface DeckCheckItem extends Item {
  check: 'font_size' | 'overflow' | 'off_slide' | 'overlap' | 'unmeasured';
  /** The check was run on a planted fault, and `done` means that it found it. */
  control?: boolean;
  /** Counted from 1. */
  slide?: number;
  /** The name in PowerPoint's selection pane. */
  shape?: string;
  /** The shape's smallest type as shown, in points. */
  size?: number;
  /** The floor, scaled to this deck's slides. */
  floor?: number;
  /** Where the text runs over. */
  side?: 'left' | 'top' | 'right' | 'bottom';
  /** How far, in points: at least this if `failed`, at most this if `unknown`. */
  by?: number;
  /** The shape whose text it lies over. */
  other?: string;
}

/** The options that set a deck's look apply when `file` is Markdown. */
export interface DeckPreviewOptions extends Omit<DeckBuildOptions, 'file' | 'output' | 'force'> {
  /** A .pptx, or Markdown, which is built in memory. */
  file: string;
  /** The folder for the pictures. Default: beside `file`, ending in `.preview`. */
  output?: string;
  /** In seconds. Default: 120, and 1 more for each slide. */
  timeout?: number;
}

export interface DeckPreviewItem extends Item {
  /** The folder. */
  path: string;
  slides: number;
  /** A PNG for each slide, in order. */
  pictures: string[];
  contact_sheet: string;
}
