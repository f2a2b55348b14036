import type { ColourName, Style } from './content.js';
import { badColour, unreadable } from './problems.js';
import { printable } from './text/spans.js';
import { FONTS, type Theme } from './themes.js';

type Colours = Theme['colours'];
export type Fonts = Required<NonNullable<Style['fonts']>>;

// WCAG's contrast ratios: 4.5 for running text, and 3 for large text, which is all that the other colours set.
const READABLE: [ink: ColourName, ground: ColourName, ratio: number][] = [
  ['text', 'background', 4.5],
  ['text', 'panel', 4.5],
  ['onCover', 'cover', 4.5],
  ['accent', 'background', 3],
  ['accent', 'panel', 3],
  ['muted', 'background', 3],
  ['muted', 'panel', 3],
];

/** The theme with a user's colours. Those left out follow the ones given, so that a few are enough. */
export function withColours(theme: Theme, asked: Style['colours'] = {}): Theme {
  const own: Partial<Colours> = {};
  for (const [name, value] of Object.entries(asked)) {
    if (value === undefined) continue;
    const hex = /^#?([\da-f]{6})$/i.exec(value)?.[1];
    if (!hex || !Object.hasOwn(theme.colours, name)) throw badColour(name, Object.keys(theme.colours));
    own[name as ColourName] = hex.toUpperCase();
  }
  const colours = { ...theme.colours, ...followers(own, { ...theme.colours, ...own }), ...own };
  for (const [ink, ground, least] of READABLE) {
    const ratio = contrast(colours[ink], colours[ground]);
    if (ratio < least) throw unreadable(ink, ground, ratio, least);
  }
  return { ...theme, colours };
}

export function fontsOf({ heading, body, code, eastAsian }: Style['fonts'] = {}): Fonts {
  const named = (font: string | undefined, usual: string): string => printable(font ?? '').trim() || usual;
  return {
    heading: named(heading, named(body, FONTS.latin)),
    body: named(body, FONTS.latin),
    code: named(code, FONTS.code),
    eastAsian: named(eastAsian, FONTS.korean),
  };
}

export function widthsAreKnown({ heading, body, code }: Fonts): boolean {
  return heading === FONTS.latin && body === FONTS.latin && code === FONTS.code;
}

function followers(own: Partial<Colours>, { text, background, cover, onCover }: Colours): Partial<Colours> {
  const tints = {
    panel: mix(background, text, 0.06),
    rule: mix(background, text, 0.2),
    muted: mix(background, text, 0.72),
  };
  const ink = [onCover, text, 'FFFFFF', '000000'].find((each) => contrast(each, cover) >= 4.5);
  return { ...(own.background ? tints : {}), onCover: ink ?? onCover };
}

function mix(from: string, to: string, share: number): string {
  const target = Buffer.from(to, 'hex');
  const mixed = Buffer.from(from, 'hex').map((level, index) =>
    Math.round(level + ((target[index] ?? 0) - level) * share),
  );
  return Buffer.from(mixed).toString('hex').toUpperCase();
}

function contrast(one: string, other: string): number {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(a / b, b / a);
}

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = [...Buffer.from(hex, 'hex')]
    .map((level) => level / 255)
    .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
