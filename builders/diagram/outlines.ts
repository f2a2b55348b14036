import type { Frame } from '../layout/page.js';
import type { Direction, NodeShape } from './content.js';
import { type Axis, NOMINAL, type Point, type Size } from './geometry.js';

export const HEADINGS: Record<Direction, { axis: Axis; sign: number }> = {
  up: { axis: 'y', sign: -1 },
  left: { axis: 'x', sign: -1 },
  down: { axis: 'y', sign: 1 },
  right: { axis: 'x', sign: 1 },
};

/** A shape as PowerPoint defines it, in ECMA-376's presetShapeDefinitions.xml. */
interface Outline {
  preset: string;
  /** The size whose text area holds text of this size. */
  around(text: Size): Size;
  /** Its `adj`, as a length. */
  adjust?: number;
  /** The numbers of its top, left, bottom and right connection sites. */
  sites?: readonly number[];
  /** How far inside the frame those sites lie, as shares of it. */
  sunk?: readonly number[];
}

const padded = ({ w, h }: Size): Size => ({ w: Math.max(w + 28, 3.5 * NOMINAL), h: h + 18 });

export const OUTLINES: Record<NodeShape, Outline> = {
  box: { preset: 'rect', around: padded },
  rounded: { preset: 'roundRect', around: padded, adjust: 9 },
  stadium: {
    preset: 'roundRect',
    around: ({ w, h }) => padded({ w: w + h / 2, h: Math.max(h, h / 0.7 - 18) }),
    adjust: Number.POSITIVE_INFINITY,
  },
  circle: {
    preset: 'ellipse',
    around: ({ w, h }) => ({ w: Math.max(w, h) * 1.42 + 8, h: Math.max(h, Math.min(w, 2 * h)) * 1.42 + 8 }),
    sites: [0, 2, 4, 6],
  },
  diamond: { preset: 'flowChartDecision', around: ({ w, h }) => ({ w: Math.max(2 * w + 4, 90), h: 2 * h + 14 }) },
  hexagon: { preset: 'flowChartPreparation', around: ({ w, h }) => padded({ w: w / 0.6 - 24, h }) },
  parallelogram: {
    preset: 'flowChartInputOutput',
    around: ({ w, h }) => padded({ w: w / 0.6 - 24, h }),
    sites: [1, 2, 4, 5],
    sunk: [0, 0.1, 0, 0.1],
  },
  subroutine: { preset: 'flowChartPredefinedProcess', around: ({ w, h }) => padded({ w: w / 0.75 - 14, h }) },
  database: { preset: 'can', around: ({ w, h }) => padded({ w, h: h + 14 }), adjust: 14, sites: [1, 2, 3, 4] },
  document: {
    preset: 'flowChartDocument',
    around: ({ w, h }) => padded({ w, h: h / 0.8 }),
    sunk: [0, 0, 1 - 20172 / 21600, 0],
  },
};

/** A place where a connector can be glued, and the way it leaves. */
export interface Site extends Point {
  index: number;
  side: Direction;
  /** How far it is from here to the shape's frame. */
  depth: number;
}

export function sitesOf(shape: NodeShape, { x, y, w, h }: Frame): Site[] {
  const { sites, sunk } = OUTLINES[shape];
  return (['up', 'left', 'down', 'right'] as const).map((side, position) => {
    const { axis, sign } = HEADINGS[side];
    const length = axis === 'x' ? w : h;
    const depth = length * (sunk?.[position] ?? 0);
    const site = { x: x + w / 2, y: y + h / 2, index: sites?.[position] ?? position, side, depth };
    site[axis] += sign * (length / 2 - depth);
    return site;
  });
}
