import { emu, escapeXml, outline, SCHEME } from '../pptx/xml.js';
import { numbersOf } from './data.js';
import type { Plan } from './plan.js';
import { formatOf } from './scale.js';
import { numberFormatXml, textStyleXml, values } from './text-xml.js';
import { columnName } from './workbook.js';

const COLOURS = [SCHEME.accent, SCHEME.highlight, 'accent4', SCHEME.muted];
// Lines differ in more than colour.
const MARKERS = ['circle', 'square', 'diamond', 'triangle'];

export function seriesXml(plan: Plan): string {
  const { type, categories, series } = plan.chart;
  const range = (column: string): string => `<c:f>Sheet1!$${column}$2:$${column}$${categories.length + 1}</c:f>`;
  const xml = series.map(({ name, values: numbers }, index) => {
    const column = columnName(index + 1);
    return (
      `<c:ser>${values({ idx: index, order: index })}` +
      `<c:tx><c:strRef><c:f>Sheet1!$${column}$1</c:f><c:strCache>${pointsXml([name])}</c:strCache></c:strRef></c:tx>` +
      `${lookXml(plan, index)}${plan.labelled ? labelsXml(plan) : ''}` +
      `<c:cat><c:strRef>${range('A')}<c:strCache>${pointsXml(categories)}</c:strCache></c:strRef></c:cat>` +
      `<c:val><c:numRef>${range(column)}<c:numCache><c:formatCode>General</c:formatCode>${pointsXml(numbers)}</c:numCache></c:numRef></c:val>` +
      `${type === 'line' ? values({ smooth: 0 }) : ''}</c:ser>`
    );
  });
  return xml.join('');
}

function pointsXml(points: readonly (string | number | null)[]): string {
  const xml = points.map((point, index) =>
    point === null ? '' : `<c:pt idx="${index}"><c:v>${escapeXml(String(point))}</c:v></c:pt>`,
  );
  return values({ ptCount: points.length }) + xml.join('');
}

/** The theme's colours, then paler shades of them. */
function paint(index: number): string {
  const shade = index < COLOURS.length ? '' : '<a:lumMod val="45000"/><a:lumOff val="55000"/>';
  return `<a:solidFill><a:schemeClr val="${COLOURS[index % COLOURS.length]}">${shade}</a:schemeClr></a:solidFill>`;
}

function lookXml({ chart }: Plan, index: number): string {
  if (chart.type === 'pie') {
    const edge = outline('background', 1.5);
    return chart.categories
      .map((_, idx) => `<c:dPt>${values({ idx, bubble3D: 0 })}<c:spPr>${paint(idx)}${edge}</c:spPr></c:dPt>`)
      .join('');
  }
  if (chart.type !== 'line') return `<c:spPr>${paint(index)}</c:spPr>${values({ invertIfNegative: 0 })}`;
  const marker = values({ symbol: MARKERS[index % MARKERS.length] ?? 'circle', size: 9 });
  return `<c:spPr><a:ln w="${emu(3)}" cap="rnd">${paint(index)}</a:ln></c:spPr><c:marker>${marker}<c:spPr>${paint(index)}<a:ln><a:noFill/></a:ln></c:spPr></c:marker>`;
}

function labelsXml({ chart, size }: Plan): string {
  const shown = values({
    dLblPos: chart.type === 'line' ? 't' : 'outEnd',
    showLegendKey: 0,
    showVal: 1,
    showCatName: 0,
    showSerName: 0,
    showPercent: 0,
    showBubbleSize: 0,
  });
  const style = textStyleXml(size).replace('<a:bodyPr', '<a:bodyPr wrap="none"');
  return `<c:dLbls>${numberFormatXml(formatOf(chart, numbersOf(chart)).code)}<c:spPr><a:noFill/></c:spPr>${style}${shown}</c:dLbls>`;
}
