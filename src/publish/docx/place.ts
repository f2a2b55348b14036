import { MARKER_WIDTH } from './numbering.js';
import { COLOURS, MONOSPACE } from './styles.js';
import { border, shading } from './xml.js';

/** How letters look, and where they lead. */
export interface Format {
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  underlined?: boolean;
  marked?: boolean;
  code?: boolean;
  /** Spaces and line ends are kept as they are. */
  exact?: boolean;
  shift?: 'superscript' | 'subscript';
  colour?: string;
  /** The attribute of its `w:hyperlink`. */
  link?: string;
}

/** Where in the document something stands. */
export interface Place extends Format {
  style: string;
  indent: number;
  /** That of the page or table cell. */
  width: number;
  listDepth: number;
  align?: string;
  /** The bar beside a quotation or callout, and the indent of the text that it started with. */
  bar?: { colour: string; indent: number };
  keepWithNext?: boolean;
}

// In both of these the format fixes the order of the properties.

export function paragraphProperties(
  { style, keepWithNext, bar, indent, align }: Place,
  { marker, afterList }: { marker: string | undefined; afterList: boolean },
): string {
  const start = marker === undefined ? indent : indent - MARKER_WIDTH;
  // A bar stays in line beside a list or code, as far as the format's widest gap of 31 points allows.
  const gap = bar ? Math.min(8 + Math.round(Math.max(start - bar.indent, 0) / 20), 31) : 0;
  return [
    `<w:pStyle w:val="${style}"/>`,
    keepWithNext && '<w:keepNext/>',
    marker,
    bar && `<w:pBdr>${border('left', bar.colour, 18, gap)}</w:pBdr>`,
    afterList && /^(?:Normal|Tight)$/.test(style) && '<w:spacing w:before="160"/>',
    indent > 0 && `<w:ind w:left="${indent}"${marker === undefined ? '' : ` w:hanging="${MARKER_WIDTH}"`}/>`,
    align && `<w:jc w:val="${align}"/>`,
  ]
    .filter(Boolean)
    .join('');
}

export function runProperties(format: Format): string {
  const colour = format.link ? COLOURS.link : format.colour;
  return [
    format.code && MONOSPACE,
    format.bold && '<w:b/>',
    format.italic && '<w:i/>',
    format.struck && '<w:strike/>',
    colour && `<w:color w:val="${colour}"/>`,
    (format.underlined || format.link) && '<w:u w:val="single"/>',
    (format.marked || format.code) && shading(format.marked ? COLOURS.marked : COLOURS.panel),
    format.shift && `<w:vertAlign w:val="${format.shift}"/>`,
  ]
    .filter(Boolean)
    .join('');
}
