import { sum } from '../layout/page.js';
import type { DeckError } from '../problems.js';
import { LINE_PITCH } from '../text/wrap.js';
import type { Chart } from './content.js';
import { headingOf, numbersOf } from './data.js';
import { type Fit, GAP, headingHeight, type Plan, tallest, widest } from './plan.js';
import { crowded, crowdedHeading } from './problems.js';
import { formatOf, type Scale, scaleOf } from './scale.js';

/** The space between two groups of bars, in bars. */
export const BAR_GAP = 0.5;
const LEAST_PLOT = 110;
const MOST_STEPS = 6;

/** Measures a bar, column or line chart. */
export function fitAxes(chart: Chart, size: number, width: number, room: number): Fit | DeckError {
  const { type, categories, series, stacked } = chart;
  const line = size * LINE_PITCH;
  const heading = headingHeight(headingOf(chart), size, width);
  const legend = legendOf(chart, size, width, heading);
  const top = heading + (legend?.h ?? 0) + GAP;
  const ticks = widest(ticksOf(chart, scaleOf(chart, MOST_STEPS)), size) + GAP;
  const axisTitle = chart.categoryTitle ? line + 1.5 * GAP : 0;
  const axisTitleWidth = widest([chart.categoryTitle ?? ''], size);
  if (
    top + LEAST_PLOT + line > room ||
    ticks > width / 2 ||
    axisTitleWidth > (type === 'bar' ? room - top : width * 0.8)
  )
    return crowdedHeading(chart, size);

  const numbers = numbersOf(chart);
  const value = widest(numbers.map(formatOf(chart, numbers).show), size);
  const bars = type === 'line' ? 1 : series.length + BAR_GAP;
  // Labels would cover each other on a stack or on lines that cross, and the names under a value below zero.
  const plain = !stacked && (type !== 'line' || series.length === 1) && Math.min(...numbers) >= 0;
  const highest = Math.max(...numbers) || 1;
  const labelledScale = (length: number, label: number): Scale => {
    // A hidden axis with one long step leaves room for the label past the longest bar.
    const max = Number((highest / (1 - (label + GAP) / length)).toPrecision(3));
    return { min: 0, max, step: max };
  };
  const steps = (length: number, each: number): Scale =>
    scaleOf(chart, Math.max(2, Math.min(MOST_STEPS, Math.floor(length / each))));

  if (type === 'bar') {
    const names = Math.min(widest(categories, size), width * 0.45);
    const x = axisTitle + names + 2 * GAP;
    const bottom = line + GAP;
    const plotHeight = Math.max(LEAST_PLOT, axisTitleWidth, categories.length * (tallest(categories, size, names) + 2));
    const least = top + plotHeight + bottom;
    const w = width - x - ticks / 2;
    if (least > room || w < 2 * ticks) return crowded(chart, size);
    const plan = (height: number): Plan => {
      const thickness = (height - top - GAP) / categories.length / (series.length > 1 ? bars : 1);
      const labelled = plain && thickness >= size && value < w / 2;
      const plot = { x, y: top, w, h: height - top - (labelled ? GAP : bottom) };
      return { chart, size, legend, plot, labelled, scale: labelled ? labelledScale(w, value) : steps(w, ticks + GAP) };
    };
    return { least, plan };
  }

  const labelled = plain && (width - 2 * GAP) / categories.length / (series.length > 1 ? bars : 1) >= value + 2;
  const x = labelled ? GAP : ticks + GAP;
  const w = width - x - GAP;
  const names = tallest(categories, size, w / categories.length - size / 3);
  const bottom = names + 1.5 * GAP + axisTitle;
  const least = top + LEAST_PLOT + bottom;
  if (names > 2 * line || least > room) return crowded(chart, size);
  const plan = (height: number): Plan => {
    const h = height - top - bottom;
    const scale = labelled ? labelledScale(h, line) : steps(h, line * 1.3);
    return { chart, size, legend, plot: { x, y: top, w, h }, labelled, scale };
  };
  return { least, plan };
}

function ticksOf(chart: Chart, { min, max, step }: Scale): string[] {
  return [min, max].map(formatOf(chart, [step]).show);
}

/** One row if the names fit in it, else a grid of equal cells. */
function legendOf({ series }: Chart, size: number, width: number, y: number): Plan['legend'] {
  if (series.length < 2) return undefined;
  const entries = series.map(({ name }) => widest([name], size) + 3 * size);
  const cell = Math.max(...entries);
  const rows = sum(entries) <= width ? 1 : Math.ceil(series.length / Math.floor(width / cell));
  const w = Math.min(width, cell * series.length);
  return { x: (width - w) / 2, y, w, h: rows * (size * LINE_PITCH + GAP) };
}
