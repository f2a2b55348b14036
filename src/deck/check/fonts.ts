import { MONOSPACED } from '../../../builders/text/index.js';
import type { Setting } from './subject.js';

/** A font's width as a share of what the builder allows for Arial or, with `code`, for Courier. */
export interface Font extends Record<Setting, number> {
  code?: boolean;
}

const KNOWN: [RegExp, Font][] = [
  [/^(arial|helvetica|liberation sans|arimo)$/i, { tight: 0.95, loose: 1 }],
  [/^(calibri( light)?|carlito)$/i, { tight: 0.83, loose: 0.94 }],
  [/^(times( new roman)?|liberation serif|tinos)$/i, { tight: 0.8, loose: 0.97 }],
  [/^(verdana|dejavu sans)$/i, { tight: 1.03, loose: 1.18 }],
  [MONOSPACED, { tight: 0.87, loose: 1, code: true }],
];
const OTHER: Font = { tight: 0.75, loose: 1.15 };

/** Nearly every run is in the font of the one before. */
let last = { name: '', font: OTHER };

export function fontNamed(name: string): Font {
  if (name !== last.name) last = { name, font: KNOWN.find((known) => known[0].test(name))?.[1] ?? OTHER };
  return last.font;
}

/** The share of its allowed width that a character takes. Outside ASCII the builder errs wide, whatever the font. */
export function shareOf(point: number, font: Font, setting: Setting): number {
  if (point < 0x7f) return font[setting];
  if (setting === 'loose') return point < 0x530 ? font.loose : 1;
  return point >= 0x2e80 ? 0.8 : 0.7 * font.tight;
}
