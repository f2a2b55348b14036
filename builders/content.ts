import type { Chart } from './chart/content.js';
import type { Diagram } from './diagram/content.js';

/** A stretch of text in one style. A `\n` in it breaks the line. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  /** Raised as in m², or lowered as in CO₂. */
  script?: 'super' | 'sub';
  /** An http, https or mailto address. Anything else leaves the text plain. */
  link?: string;
}

export type Text = string | readonly (string | Span)[];

export type Alignment = 'left' | 'center' | 'right';

export interface Sourced {
  /** The line of your own source that this came from. A `DeckError` gives it back. */
  line?: number;
}

export interface Paragraph extends Sourced {
  kind: 'paragraph';
  text: Text;
  /** How many lists it stands in, from 0 to 9. */
  depth?: number;
  /** `todo` and `done` are an empty and a ticked box. */
  marker?: 'bullet' | 'todo' | 'done' | number;
  heading?: boolean;
  quote?: boolean;
  /** Fine print, such as a footnote: muted, and as small as the floor allows. */
  small?: boolean;
  align?: Alignment;
  /** In points. Default: as large as suits. Less than the floor is an error. */
  size?: number;
}

export interface Code extends Sourced {
  kind: 'code';
  text: string;
}

export interface Table extends Sourced {
  kind: 'table';
  header: readonly Text[];
  rows: readonly (readonly Text[])[];
  align?: readonly (Alignment | undefined)[];
}

export interface Picture extends Sourced {
  kind: 'picture';
  /** A PNG, JPEG or GIF file. */
  data: Uint8Array;
  alt: string;
}

export interface Columns extends Sourced {
  kind: 'columns';
  columns: readonly (readonly Block[])[];
  /** Each column's share of the width, such as `[2, 1]`. Default: even. */
  widths?: readonly number[];
}

export interface Cards extends Sourced {
  kind: 'cards';
  cards: readonly { title: Text; blocks?: readonly Block[] }[];
}

/** Figures set large, each over what it counts. */
export interface Numbers extends Sourced {
  kind: 'numbers';
  numbers: readonly { value: Text; label?: Text }[];
}

export interface Quote extends Sourced {
  kind: 'quote';
  text: Text;
  by?: Text;
}

type Arrangement = Columns | Cards | Numbers | Quote;

export type Block = Paragraph | Chart | Diagram | Code | Table | Picture | Arrangement;

/** In inches from the top left corner. A slide is 13.33 wide and 7.5 high. */
export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point, Sourced {
  w: number;
  h: number;
}

export interface PlacedText extends Box {
  kind: 'text';
  text: Text;
  /** In points. Default: as large as suits the box. */
  size?: number;
  align?: Alignment;
}

export interface PlacedShape extends Box {
  kind: 'shape';
  /** Default `rectangle`. */
  shape?: 'rectangle' | 'rounded' | 'ellipse';
  /** Default `panel`. */
  fill?: 'panel' | 'accent' | 'cover';
  text?: Text;
  size?: number;
}

/** An end that lies on the middle of a placed shape's side is glued to it. */
export interface PlacedArrow extends Sourced {
  kind: 'arrow';
  from: Point;
  to: Point;
}

export type Placed = PlacedText | PlacedShape | PlacedArrow | (Picture & Box);

/** One topic. It takes as many slides as its blocks need. */
export interface Slide extends Sourced {
  /** Default `content`. The other two hold a few plain paragraphs, and become `content` when given more. */
  layout?: 'title' | 'section' | 'content';
  title?: Text;
  blocks?: readonly Block[];
  /** Things at your own coordinates, on the topic's first slide. `blocks` do not make way for them. */
  placed?: readonly Placed[];
  notes?: string;
}

export type ThemeName = 'light' | 'dark' | 'projector';

/** Colours are named for their job. */
export type ColourName =
  'text' | 'background' | 'cover' | 'onCover' | 'panel' | 'accent' | 'highlight' | 'rule' | 'muted';

/** Your own look, laid over a theme. */
export interface Style {
  /** Six hex digits each, with or without `#`. Text that could not be read on its ground is an error. */
  colours?: Partial<Record<ColourName, string>>;
  fonts?: { heading?: string; body?: string; code?: string; eastAsian?: string };
  /** A PNG, JPEG or GIF file, shown on every slide. */
  logo?: { data: Uint8Array; alt: string };
}

export interface Deck {
  slides: readonly Slide[];
  /** Default `light`. */
  theme?: ThemeName;
  /** The smallest type on any slide, in points. Default 18, or 24 in the `projector` theme. */
  minFont?: number;
  /** For the file's properties. Default: the first slide's title. */
  title?: string;
  author?: string;
  /** One line at the foot of each content slide. */
  footer?: Text;
  style?: Style;
}

export interface BuiltDeck {
  bytes: Uint8Array;
  /** How many slides it has, continuations included. */
  slides: number;
  /** The files that `bytes` is the zip archive of, by name. */
  parts: ReadonlyMap<string, string | Uint8Array>;
}
