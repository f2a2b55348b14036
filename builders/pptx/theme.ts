import type { Fonts } from '../style.js';
import type { Theme } from '../themes.js';
import type { Parts } from './part-collector.js';
import { escapeXml, patch } from './xml.js';

export const THEME = 'ppt/theme/theme1.xml';
const SPARE_ACCENT = '2A9D8F';

export function applyTheme(parts: Parts, { colours }: Theme, fonts: Fonts): void {
  const slots = {
    dk1: colours.text,
    lt1: colours.background,
    dk2: colours.cover,
    lt2: colours.panel,
    accent1: colours.accent,
    accent2: colours.highlight,
    accent3: colours.muted,
    accent4: SPARE_ACCENT,
    accent5: colours.rule,
    accent6: colours.onCover,
    hlink: colours.accent,
    folHlink: colours.accent,
  };
  const scheme = Object.entries(slots).map(([slot, value]) => `<a:${slot}><a:srgbClr val="${value}"/></a:${slot}>`);
  patch(
    parts,
    THEME,
    /<a:clrScheme .*<\/a:clrScheme>/s,
    `<a:clrScheme name="waybill">${scheme.join('')}</a:clrScheme>`,
  );
  const faces = (latin: string): string =>
    `<a:latin typeface="${escapeXml(latin)}"/><a:ea typeface="${escapeXml(fonts.eastAsian)}"/><a:cs typeface=""/>` +
    `<a:font script="Hang" typeface="${escapeXml(fonts.eastAsian)}"/>`;
  const typefaces = `<a:majorFont>${faces(fonts.heading)}</a:majorFont><a:minorFont>${faces(fonts.body)}</a:minorFont>`;
  patch(parts, THEME, /<a:majorFont>.*<\/a:minorFont>/s, typefaces);
}
