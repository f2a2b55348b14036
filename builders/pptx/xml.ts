import { withEntities } from '../../src/system/index.js';
import type { Frame } from '../layout/page.js';
import { printable } from '../text/spans.js';
import type { Colour } from '../themes.js';
import type { Parts } from './part-collector.js';

export const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const SCHEME = {
  text: 'tx1',
  background: 'bg1',
  cover: 'tx2',
  panel: 'bg2',
  accent: 'accent1',
  highlight: 'accent2',
  muted: 'accent3',
  rule: 'accent5',
  onCover: 'accent6',
} as const satisfies Record<Colour, string>;

export function escapeXml(text: string): string {
  return withEntities(printable(text));
}

export function emu(points: number): number {
  return Math.round(points * 12700);
}

export function hundredths(points: number): number {
  return Math.round(points * 100);
}

export function extent({ x, y, w, h }: Frame): string {
  return `<a:off x="${emu(x)}" y="${emu(y)}"/><a:ext cx="${emu(w)}" cy="${emu(h)}"/>`;
}

export function fill(colour: Colour): string {
  return `<a:solidFill><a:schemeClr val="${SCHEME[colour]}"/></a:solidFill>`;
}

/** `width` is in points, and `rest` holds dashes and arrowheads. */
export function outline(colour: Colour, width: number, rest = ''): string {
  return `<a:ln w="${emu(width)}">${fill(colour)}${rest}</a:ln>`;
}

export function preset(name: string, adjustments = ''): string {
  return `<a:prstGeom prst="${name}">${adjustments ? `<a:avLst>${adjustments}</a:avLst>` : '<a:avLst/>'}</a:prstGeom>`;
}

/** Changes a part that pptxgenjs wrote. The new text is taken literally, and a miss is an error, never a silent loss. */
export function patch(parts: Parts, name: string, old: string | RegExp, text: string): void {
  let found = false;
  const xml = String(parts.get(name)).replace(old, () => {
    found = true;
    return text;
  });
  if (!found) throw new Error(`pptxgenjs wrote ${name} without ${old}.`);
  parts.set(name, xml);
}

/** Adds a relationship of the given type from a slide or a layout. */
export function relate(parts: Parts, part: string, attributes: string, type: 'image' | 'hyperlink' | 'chart'): void {
  const entry = `<Relationship ${attributes} Type="${RELATIONSHIPS}/${type}"/>`;
  patch(parts, `${part.replace(/[^/]+$/, '_rels/$&')}.rels`, '</Relationships>', `${entry}</Relationships>`);
}
