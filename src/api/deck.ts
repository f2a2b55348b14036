import type { WriteOptions } from './options.js';
import type { Item } from './receipt.js';

export interface DeckBuildOptions extends WriteOptions {
  /** The Markdown file. */
  file: string;
  /** Default: beside `file`, ending in `.pptx`. */
  output?: string;
  /** The smallest type on any slide, in points. Default: `deck.min_font`, else 18. */
  minFont?: number;
  /** Raises the floor to 24 pt, and makes `projector` the default theme. */
  projector?: boolean;
  /** `light`, `dark` or `projector`. Default: `theme` in the front matter, else `deck.theme`, else `light`. */
  theme?: string;
  /** Replace an output that waybill did not write, or that was edited since. */
  force?: boolean;
}

export interface DeckItem extends Item {
  /** The .pptx file. */
  path: string;
  slides: number;
}
