import { tooTall } from '../problems.js';
import type { Band } from './bands.js';
import type { Flow, Measure, Row, Setting } from './flow.js';
import { type Frame, type Shape, sum } from './page.js';

const BETWEEN_FLOWS = 22;
// A little above the middle looks like the middle.
const OPTICAL_CENTRE = 0.4;

interface Entry extends Row {
  flow: Flow;
  index: number;
  /** Where it starts and ends if everything stood on one endless slide. */
  top: number;
  bottom: number;
}

/** Rows that go on one slide together. */
interface Run {
  first: Entry;
  last: Entry;
}

export interface Pagination {
  count: number;
  breaksWords: boolean;
  /** What each slide holds. */
  bands(): Band[];
}

/** Measures the blocks, and cuts them into as few slides as will hold them. */
export function paginate(measures: readonly Measure[], setting: Setting): Pagination {
  const flows: Flow[] = [];
  let above = 0;
  for (const measure of measures) {
    const flow = measure({ ...setting, above });
    if (flow.rows.length === 0) continue;
    flows.push(flow);
    above += flow.overhead + sum(flow.rows.map((row) => row.height + row.gap)) + BETWEEN_FLOWS;
  }
  const { h: height } = setting.room;
  const runs = unbrokenRuns(stack(flows, setting), height);
  const count = pack(runs, height).length;
  return {
    count,
    breaksWords: flows.some(({ breaksWords }) => breaksWords),
    bands: () =>
      packEvenly(runs, count, height).map((run) => bandOf(run, flows, setting.alone === true && count === 1)),
  };
}

function stack(flows: readonly Flow[], { room, size }: Setting): Entry[] {
  let bottom = 0;
  return flows.flatMap((flow) =>
    flow.rows.map((row, index) => {
      if (flow.overhead + row.height > room.h) throw tooTall(flow.rowName, size, row.line);
      const top = bottom + (index === 0 ? BETWEEN_FLOWS + flow.overhead : row.gap);
      bottom = top + row.height;
      return { height: row.height, gap: row.gap, keepWithNext: row.keepWithNext, flow, index, top, bottom };
    }),
  );
}

function heightOf({ first, last }: Run): number {
  return first.flow.overhead + last.bottom - first.top;
}

function unbrokenRuns(entries: readonly Entry[], height: number): Run[] {
  const runs: Run[] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (run?.last.keepWithNext && heightOf({ first: run.first, last: entry }) <= height) run.last = entry;
    else runs.push({ first: entry, last: entry });
  }
  return runs;
}

function pack(runs: readonly Run[], height: number): Run[] {
  const slides: Run[] = [];
  for (const run of runs) {
    const slide = slides.at(-1);
    if (slide && heightOf({ first: slide.first, last: run.last }) <= height) slide.last = run.last;
    else slides.push({ ...run });
  }
  return slides;
}

/** Finds the least height that takes no more slides, so that the last one is not left nearly empty. */
function packEvenly(runs: readonly Run[], count: number, height: number): Run[] {
  let [tooLow, enough] = [0, height];
  while (count > 1 && enough - tooLow > 2) {
    const trial = (tooLow + enough) / 2;
    if (pack(runs, trial).length > count) tooLow = trial;
    else enough = trial;
  }
  return pack(runs, enough);
}

function bandOf(run: Run, flows: readonly Flow[], alone: boolean): Band {
  const { first, last } = run;
  const present = flows.slice(flows.indexOf(first.flow), flows.indexOf(last.flow) + 1);
  const height = heightOf(run);
  const stretch = sum(present.map((flow) => flow.stretch ?? 0));

  function place(room: Frame): Shape[] {
    const granted = stretch && Math.min(1, (room.h - height) / stretch);
    let y = room.y + (alone && first.flow.centred ? (room.h - height - stretch * granted) * OPTICAL_CENTRE : 0);
    return present.flatMap((flow) => {
      const from = flow === first.flow ? first.index : 0;
      const to = flow === last.flow ? last.index + 1 : flow.rows.length;
      const rows = flow.rows.slice(from, to).map((row, index) => row.height + (index > 0 ? row.gap : 0));
      const h = flow.overhead + sum(rows) + (flow.stretch ?? 0) * granted;
      const shapes = [flow.place(from, to, { ...room, y, h })].flat();
      for (const shape of flow === last.flow ? shapes : []) {
        // The last text reaches the foot of the slide, so that there is room to type.
        const lowest = shape.kind === 'text' && shape.role === 'body' && shape.frame.y + shape.frame.h > y + h - 1;
        if (lowest) shape.frame.h = room.y + room.h - shape.frame.y;
      }
      y += h + BETWEEN_FLOWS;
      return shapes;
    });
  }
  return { height, stretch, place };
}
