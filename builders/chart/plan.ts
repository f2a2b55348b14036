// Where the parts of a chart go. Lengths are in points, from the chart's own corner.
import type { Frame } from '../layout/page.js';
import { LINE_PITCH, wrap } from '../text/wrap.js';
import type { Chart } from './content.js';
import type { Scale } from './scale.js';

export const GAP = 10;

export interface Plan {
  chart: Chart;
  size: number;
  plot: Frame;
  legend?: Frame;
  /** Whether each value is written out. If not, an axis gives the scale. */
  labelled: boolean;
  scale?: Scale;
}

/** A chart that fits its width, and can be drawn at any height from `least` up. */
export interface Fit {
  least: number;
  plan(height: number): Plan;
}

export function widest(texts: readonly string[], size: number): number {
  return Math.max(0, ...texts.map((text) => wrap([{ text }], size, Infinity).widestLine));
}

/** The height of the tallest label, which is endless if a word would have to be cut. */
export function tallest(texts: readonly string[], size: number, width: number): number {
  const lines = texts.map((text) =>
    wrap([{ text }], size, Infinity).widestWord > width ? Infinity : wrap([{ text }], size, width).starts.length,
  );
  return Math.max(...lines) * size * LINE_PITCH;
}

export function headingHeight(text: string, size: number, width: number): number {
  // Viewers wrap a chart's title at four fifths of its width.
  return text ? wrap([{ text, bold: true }], size, width * 0.8).starts.length * size * LINE_PITCH + 2 * GAP : GAP;
}
