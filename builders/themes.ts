import type { ColourName, ThemeName } from './content.js';

/** Each is stored as a theme colour, so PowerPoint can restyle the deck. */
export type Colour = ColourName;

export interface Theme {
  colours: Record<Colour, string>;
  /** The size of body text that has room, in points. */
  bodySize: number;
  minFont: number;
}

// Text is measured with these fonts' widths, which their stand-ins on Linux share.
export const FONTS = { latin: 'Arial', code: 'Courier New', korean: '맑은 고딕' };

const LIGHT: Theme['colours'] = {
  text: '1C2430',
  background: 'FFFFFF',
  cover: '14284B',
  panel: 'F1F4F9',
  accent: '1F5FBF',
  highlight: 'F2B134',
  rule: 'D3DAE5',
  muted: '5F6B7C',
  onCover: 'FFFFFF',
};

export const THEMES: Record<ThemeName, Theme> = {
  light: { colours: LIGHT, bodySize: 28, minFont: 18 },
  dark: {
    colours: {
      text: 'E9EDF4',
      background: '12171F',
      cover: '1E3358',
      panel: '1E2632',
      accent: '7DB4FF',
      highlight: 'F2B134',
      rule: '364152',
      muted: '9CA8BA',
      onCover: 'FFFFFF',
    },
    bodySize: 28,
    minFont: 18,
  },
  projector: {
    colours: { ...LIGHT, text: '000000', panel: 'E9EDF4', accent: '0A3F9E', rule: '9AA5B5', muted: '39424F' },
    bodySize: 30,
    minFont: 24,
  },
};

export const THEME_NAMES: readonly ThemeName[] = ['light', 'dark', 'projector'];

export function isThemeName(name: string): name is ThemeName {
  return Object.hasOwn(THEMES, name);
}
