/** A stretch of text in one style. A `\n` in it breaks the line. */
export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  /** An http, https or mailto address. */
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
  marker?: 'bullet' | number;
  heading?: boolean;
  quote?: boolean;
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

export type Block = Paragraph | Code | Table | Picture;

/** One topic. It takes as many slides as its blocks need. */
export interface Slide extends Sourced {
  /** Default `content`. The other two hold a few plain paragraphs, and become `content` when given more. */
  layout?: 'title' | 'section' | 'content';
  title?: Text;
  blocks?: readonly Block[];
  notes?: string;
}

export type ThemeName = 'light' | 'dark' | 'projector';

export interface Deck {
  slides: readonly Slide[];
  /** Default `light`. */
  theme?: ThemeName;
  /** The smallest type on any slide, in points. Default 18, or 24 in the `projector` theme. */
  minFont?: number;
  /** For the file's properties. Default: the first slide's title. */
  title?: string;
  author?: string;
}

export interface BuiltDeck {
  bytes: Uint8Array;
  /** How many slides it has, continuations included. */
  slides: number;
}
