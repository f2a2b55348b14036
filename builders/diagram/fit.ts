import { fold, pack } from './fold.js';
import { boundsOf, NOMINAL, type Size } from './geometry.js';
import type { Graph } from './graph.js';
import { HEADINGS } from './outlines.js';
import { type Arrangement, type Placement, place } from './place.js';
import type { Answers } from './rank.js';
import { type Drawing, draw } from './route.js';

const LINE_LENGTHS = [13, 8, 4.5];
const GAPS = { usual: 36, tight: 26, wide: 60 };
const ROWS = [2, 3, 4];
// Type this large is not worth wrapping more labels to better.
const AMPLE = 22;

interface Candidate {
  placement(): Placement;
  drawing(): Drawing | undefined;
}

/** The size of type at which something drawn this large fills the room. */
export function sizeIn(room: Size, { w, h }: Size): number {
  return NOMINAL * Math.min(room.w / w, room.h / h);
}

/** The ways to draw one diagram. Each is worked out when it is first needed, and once. */
export class Drawings {
  /** Whether a way was given up for its arrows and not for its size. */
  tangled = false;
  /** From the most faithful to the least. */
  private readonly tiers: Candidate[][];

  constructor(graph: Graph) {
    const across = HEADINGS[graph.direction].axis === 'x';
    const answers: Answers = new Map();
    const ways = (direction: Arrangement['direction'], gap: number): Candidate[] =>
      LINE_LENGTHS.map((ems) => candidate(() => place(graph, { direction, ems, gap }, answers)));
    const folds = (gap: number, packed = false): Candidate[] =>
      LINE_LENGTHS.flatMap((ems) => {
        const row = once(() => place(graph, { direction: 'right', ems, gap, folded: true }, answers));
        const rows = (count: number): Placement => fold(packed ? pack(row(), gap) : row(), count, gap);
        return (packed ? [1, ...ROWS] : ROWS).map((count) => candidate(() => rows(count)));
      });
    const turned = across ? 'down' : 'right';
    this.tiers = [
      ways(graph.direction, GAPS.usual),
      ways(graph.direction, GAPS.tight),
      across ? [...folds(GAPS.usual), ...ways(turned, GAPS.usual)] : ways(turned, GAPS.usual),
      ways(turned, GAPS.tight),
      across ? [] : folds(GAPS.usual),
      folds(GAPS.tight),
      folds(GAPS.usual, true),
      folds(GAPS.tight, true),
      [...ways(graph.direction, GAPS.wide), ...ways(turned, GAPS.wide)],
    ];
  }

  /** The most faithful drawing whose type is no smaller than the floor. */
  best(room: Size, floor: number): Drawing | undefined {
    for (const tier of this.tiers) {
      let [best, least] = [undefined as Drawing | undefined, floor];
      for (const way of tier) {
        const drawing = this.fitting(way, room, least);
        if (!drawing) continue;
        const size = sizeIn(room, drawing.bounds);
        if (size >= AMPLE) return drawing;
        [best, least] = [drawing, size + 1];
      }
      if (best) return best;
    }
    return undefined;
  }

  /** The least height that any drawing takes at the floor. */
  lowest(room: Size, floor: number): number {
    let { h } = room;
    for (const way of this.tiers.flat()) {
      const drawing = this.fitting(way, { w: room.w, h }, floor);
      if (drawing) h = (drawing.bounds.h * floor) / NOMINAL;
    }
    return h;
  }

  private fitting(way: Candidate, room: Size, least: number): Drawing | undefined {
    const fits = (bounds: Size): boolean => sizeIn(room, bounds) >= least - 1e-6;
    if (!fits(boundsOf(way.placement().placed.map(({ frame }) => frame)))) return undefined;
    const drawing = way.drawing();
    this.tangled ||= !drawing;
    return drawing && fits(drawing.bounds) ? drawing : undefined;
  }
}

function candidate(arrange: () => Placement): Candidate {
  const placement = once(arrange);
  return { placement, drawing: once(() => draw(placement())) };
}

function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}
