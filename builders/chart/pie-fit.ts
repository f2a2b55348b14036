import { type Frame, sum } from '../layout/page.js';
import type { DeckError } from '../problems.js';
import { LINE_PITCH } from '../text/wrap.js';
import type { Chart } from './content.js';
import { headingOf, numbersOf } from './data.js';
import { type Fit, GAP, headingHeight, type Plan, widest } from './plan.js';
import { crowded, thinSlices } from './problems.js';
import { formatOf } from './scale.js';

const LEAST_DIAMETER = 110;

/** Measures a pie, with its values around it and its legend beside it. */
export function fitPie(chart: Chart, size: number, width: number, room: number): Fit | DeckError {
  const line = size * LINE_PITCH;
  const top = headingHeight(headingOf(chart), size, width);
  const numbers = numbersOf(chart);
  const labels = numbers.map(formatOf(chart, numbers).show).map((text) => widest([text], size));
  const side = Math.max(...labels) + 1.5 * GAP;
  const key = { w: widest(chart.categories, size) + 2 * size, h: chart.categories.length * (line + GAP * 0.7) };
  const ends = 2 * (line + GAP);
  const widestPie = Math.min(width - key.w - 2 * side, room - top - ends);
  if (widestPie < LEAST_DIAMETER || top + key.h > room) return crowded(chart, size);

  let least = widestPie;
  const collide = (diameter: number): boolean => labelsCollide(numbers, labels, size, diameter / 2);
  if (collide(least)) return thinSlices(chart, size);
  while (least - GAP >= LEAST_DIAMETER && !collide(least - GAP)) least -= GAP;

  const plan = (height: number): Plan => {
    const diameter = Math.min(widestPie, height - top - ends);
    const left = (width - diameter - 2 * side - key.w) / 2;
    const middle = (top + height) / 2;
    const plot = { x: left + side, y: middle - diameter / 2, w: diameter, h: diameter };
    const legend = { ...key, x: left + diameter + 2 * side, y: middle - key.h / 2 };
    return { chart, size, plot, legend, labelled: true };
  };
  return { least: Math.min(room, top + Math.max(least + ends, key.h)), plan };
}

function labelsCollide(numbers: readonly number[], widths: readonly number[], h: number, radius: number): boolean {
  const boxes = numbers.map((value, index): Frame => {
    const angle = (2 * Math.PI * (sum(numbers.slice(0, index)) + value / 2)) / sum(numbers);
    const w = widths[index] ?? 0;
    return { x: Math.sin(angle) * (radius + GAP + w / 2), y: Math.cos(angle) * (radius + GAP + h / 2), w, h };
  });
  return boxes.some((a, index) =>
    boxes.slice(0, index).some((b) => Math.abs(a.x - b.x) < (a.w + b.w) / 2 && Math.abs(a.y - b.y) < h),
  );
}
