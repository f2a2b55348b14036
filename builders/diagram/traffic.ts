// The rules by which one arrow keeps clear of the others.
import type { Frame } from '../layout/page.js';
import { ACROSS, type Axis, LENGTH, near } from './geometry.js';
import type { Link } from './graph.js';
import type { Site } from './outlines.js';
import type { Path } from './path.js';

const CROSSING = 70;
const LANE = 17;
const TOO_CLOSE = 7;
const MOST_LANES = 16;

export interface Route extends Path {
  link: Link;
  segments: Frame[];
  label?: Frame;
}

export function hasHead({ arrows = 'end' }: Link, end: 'start' | 'end'): boolean {
  return arrows === 'both' || arrows === end;
}

/** Arrows may share a site if they look alike there. Heads and tails each leave a site free for the other. */
export function siteCost(link: Link, end: 'start' | 'end', site: Site, all: Site[], routes: readonly Route[]): number {
  const alike = new Set<Site>();
  let cost = 0;
  for (const route of routes) {
    for (const other of ['start', 'end'] as const) {
      const same = hasHead(route.link, other) === hasHead(link, end);
      if (same && all.includes(route[other])) alike.add(route[other]);
      if (route[other] !== site) continue;
      if (!same) return Number.POSITIVE_INFINITY;
      if (other !== end || (route.link.style ?? 'solid') !== (link.style ?? 'solid')) cost = 90;
    }
  }
  return alike.size >= 3 && !alike.has(site) ? Number.POSITIVE_INFINITY : cost;
}

/** Arrows run together only from or to a site they share, so that no line suggests a link that is not there. */
export function tollOf(segment: Frame, start: Site, end: Site, routes: readonly Route[]): number {
  const across = segment.w > segment.h ? 'y' : 'x';
  let toll = 0;
  for (const route of routes) {
    const shared = [route.start, route.end].filter((site) => site === start || site === end).length;
    for (const other of route.segments) {
      if (!near(segment, other, TOO_CLOSE)) continue;
      const parallel = other[LENGTH[across]] < 0.02;
      if (!parallel) toll += shared ? 0 : CROSSING;
      else if (shared !== 1) return Number.POSITIVE_INFINITY;
      else if (Math.abs(other[across] - segment[across]) > 0.02) toll += CROSSING;
    }
  }
  return toll;
}

/** Where a path between two sites may turn: where its siblings do, halfway, and alongside whatever is in the way. */
export function lanesOf(
  axis: Axis,
  start: Site,
  end: Site,
  frames: readonly Frame[],
  routes: readonly Route[],
): number[] {
  const middle = (start[axis] + end[axis]) / 2;
  const trunks = routes
    .filter((route) => route.start === start || route.end === end)
    .flatMap(({ segments }) => segments.slice(1, -1).filter((segment) => segment[LENGTH[ACROSS[axis]]] > 0.02))
    .map((segment) => segment[axis]);
  const sides = frames.flatMap((frame) =>
    [LANE - 3, 2 * LANE].flatMap((gap) => [frame[axis] - gap, frame[axis] + frame[LENGTH[axis]] + gap]),
  );
  const remoteness = (lane: number): number => Math.min(Math.abs(lane - start[axis]), Math.abs(lane - end[axis]));
  const outermost = [Math.min(...sides), Math.max(...sides)].flatMap((lane, side) => [
    lane + (side ? -LANE : LANE),
    lane,
  ]);
  const lanes: number[] = [];
  for (const lane of [...trunks, middle, ...sides.sort((a, b) => remoteness(a) - remoteness(b))]) {
    if (lanes.length < MOST_LANES && lanes.every((other) => Math.abs(other - lane) > 4)) lanes.push(lane);
  }
  return [...lanes, ...outermost];
}
