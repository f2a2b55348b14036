import type { Frame } from '../layout/page.js';
import { centreOf, distance, near, type Point, type Size, segmentsOf } from './geometry.js';

const BESIDE = 4;
const STEP = 8;
// Another line this close could be taken for the label's own.
const CONFUSING = 22;

export interface Surroundings {
  /** Shapes, titles, the borders of groups and other labels. */
  solids: readonly Frame[];
  /** The segments of the other arrows. */
  lines: readonly Frame[];
}

/** The best clear spot beside a line, on a stretch that no other arrow shares. */
export function labelSpot(
  points: readonly Point[],
  { w, h }: Size,
  { solids, lines }: Surroundings,
): { frame: Frame; cost: number } | undefined {
  const own = segmentsOf(points);
  const start = points[0] ?? { x: 0, y: 0 };
  let best: { frame: Frame; cost: number } | undefined;
  for (const segment of own) {
    const level = segment.w > segment.h;
    const middle = centreOf(segment);
    const reach = Math.floor((segment.w + segment.h) / 2 / STEP);
    for (let step = -reach; step <= reach; step++) {
      const at = level ? { x: middle.x + step * STEP, y: middle.y } : { x: middle.x, y: middle.y + step * STEP };
      for (const sign of [-1, 1]) {
        const frame = level
          ? { x: at.x - w / 2, y: at.y + sign * (BESIDE + h / 2) - h / 2, w, h }
          : { x: at.x + sign * (BESIDE + 2 + w / 2) - w / 2, y: at.y - h / 2, w, h };
        // The outer side of a branch is clear wherever its elbow is dragged to.
        const outward = Math.sign(Math.round(level ? at.y - start.y : at.x - start.x)) || (level ? -1 : 1);
        const overhang = Math.max(0, Math.abs(step) * STEP + (level ? w - segment.w : h - segment.h) / 2);
        let cost = Math.abs(step) + overhang / 2 + (sign === outward ? 0 : 6) + distance(at, start) / 20;
        if (best && cost >= best.cost) continue;
        if (solids.some((solid) => near(frame, solid, 3)) || own.some((line) => near(frame, line, 3))) continue;
        if (lines.some((line) => near(frame, line, BESIDE + 3))) continue;
        if (lines.some((line) => near(frame, line, CONFUSING))) cost += 20;
        if (!best || cost < best.cost) best = { frame, cost };
      }
    }
  }
  return best;
}
