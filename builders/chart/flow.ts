import type { Flow, Setting } from '../layout/flow.js';
import { sizesDown } from '../layout/page.js';
import { DeckError } from '../problems.js';
import { fitAxes } from './axes-fit.js';
import type { Chart } from './content.js';
import { checked, headingOf } from './data.js';
import { fitPie } from './pie-fit.js';
import type { Fit } from './plan.js';
import { workbookOf } from './workbook.js';
import { chartXml } from './xml.js';

// Labels are this much smaller than body text, where the floor allows.
const BELOW_BODY = 8;
// Text on the same slide may squeeze a chart to this share of the room, and no further.
const LEAST_SHARE = 0.65;

export function measureChart(block: Chart): (setting: Setting) => Flow {
  const chart = checked(block);
  const names = new Set([headingOf(chart), ...(chart.series.length > 1 ? chart.series.map(({ name }) => name) : [])]);
  const alt = chart.alt ?? `A ${chart.type} chart: ${[...names].filter(Boolean).join(', ')}`;
  return (setting) => {
    const { least, plan } = bestFit(chart, setting);
    const height = Math.max(least, setting.room.h * LEAST_SHARE);
    return {
      rowName: 'This chart',
      rows: [{ height, gap: 0, keepWithNext: false, line: chart.line }],
      overhead: 0,
      stretch: setting.room.h - height,
      place: (_from, _to, frame) => ({
        kind: 'chart',
        frame,
        alt,
        xml: chartXml(plan(frame.h), frame),
        workbook: workbookOf(chart),
      }),
    };
  };
}

function bestFit(chart: Chart, { size, floor, room }: Setting): Fit {
  const forms: Chart[] = chart.type === 'column' ? [chart, { ...chart, type: 'bar' }] : [chart];
  let fault: DeckError | undefined;
  for (const form of forms) {
    for (const trial of sizesDown(size - BELOW_BODY, floor)) {
      const fit = (form.type === 'pie' ? fitPie : fitAxes)(form, trial, room.w, room.h);
      if (!(fit instanceof DeckError)) return fit;
      fault = fit;
    }
  }
  throw fault;
}
