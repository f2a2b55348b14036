import { type Font, fontNamed } from './fonts.js';
import { levelOf } from './styles.js';
import type { Sample } from './subject.js';
import {
  child,
  children,
  type Element,
  fraction,
  inherited,
  inheritedChild,
  isOn,
  nameOf,
  points,
  textOf,
  toNumber,
} from './xml.js';

const DEFAULT_SIZE = 1800;
const TAB = '    ';

export interface TextRun extends Sample {
  bold: boolean;
  code?: boolean;
  font: Font;
  /** Added after each letter, in points. */
  tracking: number;
}

/** A distance in points, or in lines. */
export type Spacing = { points: number } | { lines: number };

export interface Paragraph {
  runs: TextRun[];
  /** Of an empty paragraph. */
  emptySize: number;
  align: string;
  left: number;
  right: number;
  /** Where the first line's text starts, from `left`. */
  indent: number;
  pitch: Spacing;
  before: Spacing;
  after: Spacing;
}

export interface TextStyle {
  /** The list styles that the text inherits from, nearest first. */
  lists: readonly (Element | undefined)[];
  /** The theme's `a:fontScheme`. */
  fonts?: Element;
  /** `a:normAutofit`, which holds how far the text was shrunk. */
  shrink?: Element;
  bold?: boolean;
}

/** A text body's paragraphs, with everything that they inherit filled in. */
export function readParagraphs(body: Element | undefined, style: TextStyle): Paragraph[] {
  const ownList = child(body, 'lstStyle');
  const lists = ownList?.children.length ? [ownList, ...style.lists] : style.lists;
  const squeeze = fraction(style.shrink?.attributes.lnSpcReduction, 0);
  return children(body, 'p').map((paragraph) => {
    const own = child(paragraph, 'pPr');
    const { levels, defaults } = levelOf(lists, toNumber(own?.attributes.lvl));
    const chain = [own, ...levels];
    const runs: TextRun[] = [];
    for (const node of children(paragraph)) {
      const name = nameOf(node);
      if (name !== 'r' && name !== 'fld' && name !== 'br') continue;
      const text = name === 'br' ? '\n' : textOf(child(node, 't')).replace(/\r\n?/g, '\n');
      if (text) runs.push(readRun(text, [child(node, 'rPr'), ...defaults], style));
    }
    const pitch = spacingOf(inheritedChild(chain, 'lnSpc'), 1);
    const indent = points(inherited(chain, 'indent'));
    return {
      runs,
      emptySize: runs[0]?.size ?? sizeOf([child(paragraph, 'endParaRPr'), ...defaults], style),
      align: inherited(chain, 'algn') ?? 'l',
      left: points(inherited(chain, 'marL')),
      right: points(inherited(chain, 'marR')),
      indent: indent < 0 && hasBullet(chain) ? 0 : indent,
      pitch: 'lines' in pitch ? { lines: pitch.lines - squeeze } : pitch,
      before: spacingOf(inheritedChild(chain, 'spcBef'), 0),
      after: spacingOf(inheritedChild(chain, 'spcAft'), 0),
    };
  });
}

function readRun(text: string, chain: (Element | undefined)[], style: TextStyle): TextRun {
  const face = inheritedChild(chain, 'latin')?.attributes.typeface || '+mn-lt';
  const themed = face.startsWith('+') && child(style.fonts, face.startsWith('+mj') ? 'majorFont' : 'minorFont');
  const font = fontNamed((themed && child(themed, 'latin')?.attributes.typeface) || face);
  return {
    text: (inherited(chain, 'cap') === 'all' ? text.toUpperCase() : text).replaceAll('\t', TAB).normalize('NFC'),
    size: sizeOf(chain, style),
    bold: isOn(inherited(chain, 'b'), style.bold),
    code: font.code,
    font,
    tracking: toNumber(inherited(chain, 'spc')) / 100,
  };
}

function sizeOf(chain: (Element | undefined)[], { shrink }: TextStyle): number {
  return (toNumber(inherited(chain, 'sz'), DEFAULT_SIZE) / 100) * fraction(shrink?.attributes.fontScale, 1);
}

function spacingOf(spacing: Element | undefined, lines: number): Spacing {
  const fixed = child(spacing, 'spcPts');
  if (fixed) return { points: toNumber(fixed.attributes.val) / 100 };
  return { lines: fraction(child(spacing, 'spcPct')?.attributes.val, lines) };
}

function hasBullet(chain: (Element | undefined)[]): boolean {
  for (const properties of chain) {
    if (child(properties, 'buNone')) return false;
    if (child(properties, 'buChar') ?? child(properties, 'buAutoNum') ?? child(properties, 'buBlip')) return true;
  }
  return false;
}
