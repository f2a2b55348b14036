import { printable } from '../text/spans.js';
import type { Chart } from './content.js';
import { badPie, badValue, cannotStack, noData, tooMany, unevenSeries, unknownType } from './problems.js';

const TYPES = ['bar', 'column', 'line', 'pie'];
// More colours than these cannot be told apart from the back of a room.
const [MOST_SERIES, MOST_SLICES] = [6, 8];
const MOST_CATEGORIES = 200;
// A spreadsheet keeps 15 digits.
const [LARGEST, SMALLEST] = [1e15, 1e-15];

/** The chart with each of its texts on one line. It throws if the numbers cannot be drawn truthfully. */
export function checked(chart: Chart): Chart {
  const { type, categories, series } = chart;
  if (!TYPES.includes(type)) throw unknownType(chart);
  if (!categories?.length || !series?.length) throw noData(chart);
  const pie = type === 'pie';
  const [mostSeries, mostCategories] = pie ? [1, MOST_SLICES] : [MOST_SERIES, MOST_CATEGORIES];
  if (series.length > mostSeries) throw tooMany('series', mostSeries, chart);
  if (categories.length > mostCategories) throw tooMany('categories', mostCategories, chart);
  if (chart.stacked && (pie || type === 'line')) throw cannotStack(chart);
  for (const { name, values = [] } of series) {
    if (values.length !== categories.length) throw unevenSeries(name, values.length, chart);
    const bad = values.findIndex((value) => value !== null && !isDrawable(value));
    if (bad >= 0) throw badValue(name, categories[bad], chart);
  }
  const numbers = numbersOf(chart);
  if (numbers.length === 0) throw noData(chart);
  if (pie && (Math.min(...numbers) < 0 || Math.max(...numbers) === 0)) throw badPie(chart);
  return {
    ...chart,
    title: oneLine(chart.title),
    categoryTitle: oneLine(chart.categoryTitle),
    categories: categories.map(oneLine),
    series: series.map(({ name, values }) => ({ name: oneLine(name), values })),
  };
}

function isDrawable(value: number): boolean {
  return Number.isFinite(value) && Math.abs(value) < LARGEST && (value === 0 || Math.abs(value) >= SMALLEST);
}

function oneLine(text = ''): string {
  return printable(String(text)).replace(/\s+/g, ' ').trim();
}

export function numbersOf({ series }: Chart): number[] {
  return series.flatMap(({ values }) => values.filter((value) => value !== null));
}

/** A lone series has no legend and a pie has no axis, so their names join the title. */
export function headingOf({ type, title = '', categoryTitle = '', series }: Chart): string {
  const names = [series.length === 1 ? series[0]?.name : '', type === 'pie' ? categoryTitle : ''];
  return [title, ...names.filter((name) => name && !title.includes(name))].filter(Boolean).join(' · ');
}
