import { child, type Element, isOn, points, toNumber } from './xml.js';

/** In points on a slide, and in pixels on a web page. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Side = keyof Box;
export type Point = readonly [x: number, y: number];
/** The corners of a box that may be turned, in order. */
export type Quad = readonly Point[];

/** A shape's place: its centre, its size, and how far it is turned clockwise, in degrees. */
export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
  angle: number;
  flipH?: boolean;
  flipV?: boolean;
}

/** Takes a frame from a group's coordinates to the slide's. */
export type Placer = (frame: Frame) => Frame;

export function degrees(value: string | null | undefined): number {
  return toNumber(value) / 60_000;
}

export function frameOf(xfrm: Element | undefined, offset = 'off', extent = 'ext'): Frame | undefined {
  const corner = child(xfrm, offset)?.attributes;
  const size = child(xfrm, extent)?.attributes;
  if (!xfrm || !corner || !size) return undefined;
  const [width, height] = [points(size.cx), points(size.cy)];
  const { rot, flipH, flipV } = xfrm.attributes;
  const [x, y] = [points(corner.x) + width / 2, points(corner.y) + height / 2];
  return { x, y, width, height, angle: degrees(rot), flipH: isOn(flipH), flipV: isOn(flipV) };
}

/** A group moves, scales, mirrors and turns the frames in it, but leaves their type as it is. */
export function within(outer: Frame, inner: Frame): Placer {
  const [scaleX, scaleY] = [
    inner.width ? outer.width / inner.width : 1,
    inner.height ? outer.height / inner.height : 1,
  ];
  const [signX, signY] = [outer.flipH ? -1 : 1, outer.flipV ? -1 : 1];
  return (frame) => {
    const [x, y] = pointOf(outer, (frame.x - inner.x) * scaleX * signX, (frame.y - inner.y) * scaleY * signY);
    const onItsSide = Math.round(frame.angle / 90) % 2 !== 0;
    return {
      x,
      y,
      width: frame.width * (onItsSide ? scaleY : scaleX),
      height: frame.height * (onItsSide ? scaleX : scaleY),
      angle: outer.angle + frame.angle * signX * signY,
      flipH: Boolean(frame.flipH) !== Boolean(outer.flipH),
      flipV: Boolean(frame.flipV) !== Boolean(outer.flipV),
    };
  };
}

/** A frame's box, measured from its own centre. */
export function ownBox({ width, height }: Frame): Box {
  return { left: -width / 2, top: -height / 2, right: width / 2, bottom: height / 2 };
}

/** Where a box that is measured from a frame's centre lies on the slide. */
export function onSlide(frame: Frame, { left, top, right, bottom }: Box): Quad {
  return [
    pointOf(frame, left, top),
    pointOf(frame, right, top),
    pointOf(frame, right, bottom),
    pointOf(frame, left, bottom),
  ];
}

function pointOf({ x, y, angle }: Frame, across: number, down: number): Point {
  if (angle === 0) return [x + across, y + down];
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return [x + across * cos - down * sin, y + across * sin + down * cos];
}

export function boundsOf(quads: readonly Quad[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const quad of quads) {
    for (const point of quad) {
      box.left = Math.min(box.left, point[0]);
      box.right = Math.max(box.right, point[0]);
      box.top = Math.min(box.top, point[1]);
      box.bottom = Math.max(box.bottom, point[1]);
    }
  }
  return box;
}

export interface Spill {
  side: Side;
  by: number;
}

/** The side on which one box stands furthest out of another. Inside, `by` is negative. */
export function spillOf(inner: Box, outer: Box): Spill {
  const spills: Spill[] = [
    { side: 'bottom', by: inner.bottom - outer.bottom },
    { side: 'right', by: inner.right - outer.right },
    { side: 'top', by: outer.top - inner.top },
    { side: 'left', by: outer.left - inner.left },
  ];
  return spills.reduce((worst, spill) => (spill.by > worst.by ? spill : worst));
}

export function meet(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** How far one quad would have to move to clear the other, found along each one's edges. Apart, it is negative. */
export function depthOf(a: Quad, b: Quad): number {
  const depths = [a, b].flatMap((quad) => {
    const [[x0, y0], [x1, y1]] = quad as [Point, Point];
    const angle = Math.atan2(y1 - y0, x1 - x0);
    return [angle, angle + Math.PI / 2].map((axis) => {
      const shadow = (corners: Quad): number[] => corners.map(([x, y]) => x * Math.cos(axis) + y * Math.sin(axis));
      const [ofA, ofB] = [shadow(a), shadow(b)];
      return Math.min(Math.max(...ofA) - Math.min(...ofB), Math.max(...ofB) - Math.min(...ofA));
    });
  });
  return Math.min(...depths);
}
