// A diagram is drawn once, for type of NOMINAL points, and then scaled as a whole.
import { between, type Frame } from '../layout/page.js';

export const NOMINAL = 20;
export const GROUP_PADDING = 14;

export type Axis = 'x' | 'y';
export type Point = Record<Axis, number>;
export type Size = Pick<Frame, 'w' | 'h'>;

export const ACROSS = { x: 'y', y: 'x' } as const;
export const LENGTH = { x: 'w', y: 'h' } as const;

export function centreOf({ x, y, w, h }: Frame): Point {
  return { x: x + w / 2, y: y + h / 2 };
}

export function distance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

export function segmentsOf(points: readonly Point[]): Frame[] {
  return points.slice(1).map((point, index) => between(points[index] ?? point, point));
}

export function sidesOf({ x, y, w, h }: Frame): Frame[] {
  return [
    { x, y, w, h: 0 },
    { x, y: y + h, w, h: 0 },
    { x, y, w: 0, h },
    { x: x + w, y, w: 0, h },
  ];
}

/** Whether two frames come closer than `gap`. */
export function near(a: Frame, b: Frame, gap: number): boolean {
  return a.x < b.x + b.w + gap && b.x < a.x + a.w + gap && a.y < b.y + b.h + gap && b.y < a.y + a.h + gap;
}

export function boundsOf(frames: readonly Frame[]): Frame {
  if (frames.length === 0) return { x: 0, y: 0, w: 0, h: 0 };
  const [x, y] = [Math.min(...frames.map(({ x }) => x)), Math.min(...frames.map(({ y }) => y))];
  const right = Math.max(...frames.map(({ x, w }) => x + w));
  const bottom = Math.max(...frames.map(({ y, h }) => y + h));
  return { x, y, w: right - x, h: bottom - y };
}
