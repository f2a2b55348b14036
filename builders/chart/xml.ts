// pptxgenjs names an axis that does not exist and dates each workbook by the clock, so charts are written here.
import type { Frame } from '../layout/page.js';
import { outline, RELATIONSHIPS } from '../pptx/xml.js';
import { BAR_GAP } from './axes-fit.js';
import { headingOf } from './data.js';
import { CHART } from './embed.js';
import type { Plan } from './plan.js';
import { formatOf, type Scale } from './scale.js';
import { seriesXml } from './series-xml.js';
import { numberFormatXml, textStyleXml, titleXml, values } from './text-xml.js';

const [CATEGORY_AXIS, VALUE_AXIS] = [1, 2];
const CLEAR = '<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>';

export function chartXml(plan: Plan, whole: Frame): string {
  const { chart, size, plot, legend, scale } = plan;
  const title = titleXml(headingOf(chart), size, 'chart');
  const key = legend
    ? `<c:legend>${values({ legendPos: chart.type === 'pie' ? 'r' : 't' })}${layoutXml(legend, whole)}${values({ overlay: 0 })}${textStyleXml(size)}</c:legend>`
    : '';
  return (
    `<c:chartSpace xmlns:c="${CHART}" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="${RELATIONSHIPS}">` +
    `${values({ roundedCorners: 0 })}<c:chart>${title}${values({ autoTitleDeleted: title ? 0 : 1 })}` +
    `<c:plotArea>${layoutXml(plot, whole, values({ layoutTarget: 'inner' }))}${plotXml(plan)}${scale ? axesXml(plan, scale) : ''}${CLEAR}</c:plotArea>` +
    `${key}${values({ plotVisOnly: 1, dispBlanksAs: 'gap' })}</c:chart>${CLEAR}${textStyleXml(size)}` +
    `<c:externalData r:id="rId1">${values({ autoUpdate: 0 })}</c:externalData></c:chartSpace>`
  );
}

/** Parts are placed where they were measured, in shares of the whole chart. */
function layoutXml({ x, y, w, h }: Frame, whole: Frame, target = ''): string {
  const across = (length: number): string => (length / whole.w).toFixed(4);
  const down = (length: number): string => (length / whole.h).toFixed(4);
  const place = values({ xMode: 'edge', yMode: 'edge', x: across(x), y: down(y), w: across(w), h: down(h) });
  return `<c:layout><c:manualLayout>${target}${place}</c:manualLayout></c:layout>`;
}

function plotXml(plan: Plan): string {
  const { type, stacked } = plan.chart;
  const series = values({ varyColors: type === 'pie' ? 1 : 0 }) + seriesXml(plan);
  const axes = values({ axId: CATEGORY_AXIS }) + values({ axId: VALUE_AXIS });
  if (type === 'pie') return `<c:pieChart>${series}${values({ firstSliceAng: 0 })}</c:pieChart>`;
  if (type === 'line')
    return `<c:lineChart>${values({ grouping: 'standard' })}${series}${values({ marker: 1 })}${axes}</c:lineChart>`;
  const form = values({ barDir: type === 'bar' ? 'bar' : 'col', grouping: stacked ? 'stacked' : 'clustered' });
  return `<c:barChart>${form}${series}${values({ gapWidth: BAR_GAP * 100, overlap: stacked ? 100 : 0 })}${axes}</c:barChart>`;
}

function axesXml({ chart, size, labelled }: Plan, { min, step }: Scale): string {
  // Bars read from the top down, which would put their scale on top unless it crosses at the far end.
  const bar = chart.type === 'bar';
  const ticks = { majorTickMark: 'none', minorTickMark: 'none' };
  const categories =
    `<c:catAx>${values({ axId: CATEGORY_AXIS })}<c:scaling>${values({ orientation: bar ? 'maxMin' : 'minMax' })}</c:scaling>` +
    `${values({ delete: 0, axPos: bar ? 'l' : 'b' })}${titleXml(chart.categoryTitle, size, bar ? 'upright' : 'across')}` +
    `${values({ ...ticks, tickLblPos: 'low' })}<c:spPr>${outline('muted', 1)}</c:spPr>${textStyleXml(size)}` +
    `${values({ crossAx: VALUE_AXIS, crosses: 'autoZero', auto: 0, lblOffset: 50, tickLblSkip: 1 })}</c:catAx>`;
  // The top of the scale is left open, or it would cut off a value that someone raises later.
  const grid = `<c:majorGridlines><c:spPr>${outline('rule', 0.75)}</c:spPr></c:majorGridlines>`;
  return (
    `${categories}<c:valAx>${values({ axId: VALUE_AXIS })}<c:scaling>${values({ orientation: 'minMax', ...(min === 0 && { min }) })}</c:scaling>` +
    `${values({ delete: labelled ? 1 : 0, axPos: bar ? 'b' : 'l' })}${labelled ? '' : grid}${numberFormatXml(formatOf(chart, [step]).code)}` +
    `${values({ ...ticks, tickLblPos: 'nextTo' })}${CLEAR}${textStyleXml(size)}` +
    `${values({ crossAx: CATEGORY_AXIS, crosses: bar ? 'max' : 'autoZero', crossBetween: 'between', majorUnit: step })}</c:valAx>`
  );
}
