import type { Chart } from './content.js';
import { numbersOf } from './data.js';

// A computed value such as 1/3 is shown to this many digits. Any other is shown in full.
const ROUNDED_DIGITS = 4;

export interface Scale {
  min: number;
  max: number;
  step: number;
}

export interface NumberFormat {
  /** In a spreadsheet's notation. */
  code: string;
  show(value: number): string;
}

/** Round ends and steps that take in every value, and zero. */
export function scaleOf(chart: Chart, mostSteps: number): Scale {
  const stack = (index: number, side: typeof Math.max): number =>
    chart.series.reduce((total, { values }) => total + side(0, values[index] ?? 0), 0);
  const ends = chart.stacked
    ? chart.categories.flatMap((_, index) => [stack(index, Math.min), stack(index, Math.max)])
    : numbersOf(chart);
  const low = Math.min(0, ...ends);
  const high = Math.max(0, ...ends) || (low ? 0 : 1);
  const power = 10 ** Math.floor(Math.log10((high - low) / mostSteps));
  const steps = (size: number): number => Math.ceil(tidy(high / size)) - Math.floor(tidy(low / size));
  const step = tidy(power * ([1, 2, 5, 10].find((factor) => steps(factor * power) <= mostSteps) ?? 20));
  return { min: tidy(Math.floor(tidy(low / step)) * step), max: tidy(Math.ceil(tidy(high / step)) * step), step };
}

export function formatOf({ prefix = '', suffix = '' }: Chart, numbers: readonly number[]): NumberFormat {
  const decimals = Math.max(...numbers.map(decimalsOf));
  const quoted = (text: string): string => text && `"${text.replaceAll('"', '"\\""')}"`;
  return {
    code: `${quoted(prefix)}#,##0${decimals ? `.${'0'.repeat(decimals)}` : ''}${quoted(suffix)}`,
    show(value) {
      const digits = value.toFixed(decimals).replace(/\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','));
      return prefix + digits + suffix;
    },
  };
}

function decimalsOf(value: number): number {
  const shown = Number(value.toPrecision(10)) === tidy(value) ? tidy(value) : Number(value.toPrecision(ROUNDED_DIGITS));
  const [digits = '', exponent] = Math.abs(shown).toExponential().split('e');
  return Math.max(0, digits.replace('.', '').length - 1 - Number(exponent));
}

/** Takes off the noise of binary fractions. */
function tidy(value: number): number {
  return Number(value.toPrecision(14));
}
