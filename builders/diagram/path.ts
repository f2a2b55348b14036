import { between, type Frame } from '../layout/page.js';
import { ACROSS, type Axis, distance, near, type Point } from './geometry.js';
import { HEADINGS, type Site } from './outlines.js';

// PowerPoint's most bent connector has five segments.
const MOST_SEGMENTS = 5;
const BEND = 30;
const CLEARANCE = 6;
/** The least a line runs from a shape before it turns: an arrowhead needs more. */
const STUB = { start: 9, end: 13 };
const SHORTEST_STEP = 12;

/** A pair of sites that an arrow could join. Costs are lengths: what a detour of that size would be worth. */
export interface Option {
  start: Site;
  end: Site;
  cost: number;
  /** What a segment costs besides its length. It is infinite where the segment may not go. */
  toll(segment: Frame): number;
  /** Where the path may turn, best first. */
  lanes(): Record<Axis, number[]>;
}

export interface Field {
  obstacles: readonly Frame[];
  /** The frames of the two ends, which the first and last segments may touch. */
  from: Frame;
  to: Frame;
  /** What a whole path costs besides its segments. */
  surcharge(points: readonly Point[]): number;
}

export interface Path {
  start: Site;
  end: Site;
  points: Point[];
  cost: number;
}

/** The cheapest path of level and upright segments that touches no obstacle. Simple paths are tried first. */
export function findPath(options: readonly Option[], { obstacles, from, to, surcharge }: Field): Path | undefined {
  let best: Path | undefined;
  const hopeless = (cost: number): boolean => cost >= (best?.cost ?? Number.POSITIVE_INFINITY);

  function extend(option: Option, points: Point[], axis: Axis, left: number, spent: number): void {
    const { start, end } = option;
    const here = points.at(-1) ?? start;
    const [first, last] = [points.length === 1, left === 1];
    // LibreOffice puts the elbow between two facing sites halfway, wherever it is stored.
    const facing = first && left === 3 && start.side !== end.side;
    if (last && Math.abs(here[ACROSS[axis]] - end[ACROSS[axis]]) > 0.01) return;
    for (const [order, stop] of (left > 2 ? option.lanes()[axis] : [end[axis]]).entries()) {
      const next = axis === 'x' ? { x: stop, y: here.y } : { x: here.x, y: stop };
      const step = stop - here[axis];
      if (first && step * HEADINGS[start.side].sign < STUB.start + start.depth) continue;
      if (last && -step * HEADINGS[end.side].sign < STUB.end + end.depth) continue;
      const offCentre = facing && Math.abs(stop - (start[axis] + end[axis]) / 2) > CLEARANCE;
      let cost =
        spent +
        Math.abs(step) +
        Math.min(order, 3) +
        (offCentre ? BEND : 0) +
        (!first && Math.abs(step) < SHORTEST_STEP ? BEND : 0);
      if (Math.abs(step) < 0.01 || hopeless(cost + distance(next, end) + 0.01)) continue;
      const segment = between(here, next);
      const blocks = (frame: Frame): boolean =>
        near(segment, frame, CLEARANCE) && !(first && frame === from) && !(last && frame === to);
      if (obstacles.some(blocks)) continue;
      cost += option.toll(segment);
      if (hopeless(cost + distance(next, end))) continue;
      const path = [...points, next];
      if (!last) extend(option, path, ACROSS[axis], left - 1, cost);
      else {
        cost += surcharge(path);
        if (!hopeless(cost)) best = { start, end, points: path, cost };
      }
    }
  }

  for (let segments = 1; segments <= MOST_SEGMENTS; segments++) {
    for (const option of options) {
      const { start, end } = option;
      const { axis } = HEADINGS[start.side];
      const cost = option.cost + (segments - 1) * BEND;
      const possible = (axis === HEADINGS[end.side].axis) === (segments % 2 === 1);
      if (possible && !hopeless(cost + distance(start, end))) extend(option, [start], axis, segments, cost);
    }
  }
  return best;
}
