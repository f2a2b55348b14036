import { tooTall } from '../problems.js';
import type { Flow, Row, Setting } from './flow.js';
import { type Shape, sum } from './page.js';

const BETWEEN_FLOWS = 22;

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
  /** The shapes of each slide. */
  place(): Shape[][];
}

/** Cuts the flows into as few slides as will hold them. */
export function paginate(flows: readonly Flow[], setting: Setting): Pagination {
  const { h: height } = setting.room;
  const runs = unbrokenRuns(stack(flows, setting), height);
  const count = pack(runs, height).length;
  return {
    count,
    place: () => packEvenly(runs, count, height).map((slide) => placeRun(slide, flows, setting)),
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

function placeRun(run: Run, flows: readonly Flow[], { room }: Setting): Shape[] {
  const { first, last } = run;
  const present = flows.slice(flows.indexOf(first.flow), flows.indexOf(last.flow) + 1);
  const wanted = sum(present.map(({ stretch = 0 }) => stretch));
  const granted = wanted && Math.min(1, (room.h - heightOf(run)) / wanted);
  let y = room.y;
  return present.map((flow) => {
    const from = flow === first.flow ? first.index : 0;
    const to = flow === last.flow ? last.index + 1 : flow.rows.length;
    const rows = flow.rows.slice(from, to).map(({ height, gap }, index) => height + (index > 0 ? gap : 0));
    const h = flow.overhead + sum(rows) + (flow.stretch ?? 0) * granted;
    const shape = flow.place(from, to, { ...room, y, h });
    // The last text reaches the foot of the slide, so that there is room to type.
    if (flow === last.flow && shape.kind === 'text' && shape.role === 'body') shape.frame.h = room.y + room.h - y;
    y += h + BETWEEN_FLOWS;
    return shape;
  });
}
