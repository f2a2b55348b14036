import type { Frame } from '../layout/page.js';
import {
  type Axis,
  boundsOf,
  centreOf,
  distance,
  GROUP_PADDING,
  near,
  type Point,
  segmentsOf,
  sidesOf,
} from './geometry.js';
import { holds, type Link, type Part } from './graph.js';
import { labelSpot, type Surroundings } from './labels.js';
import { HEADINGS, type Site, sitesOf } from './outlines.js';
import { findPath, type Option } from './path.js';
import type { Placed, Placement } from './place.js';
import { lanesOf, type Route, siteCost, tollOf } from './traffic.js';

const SIDEWAYS = 48;
const ALONG_A_BORDER = 200;

export interface Drawing {
  placed: Placed[];
  routes: Route[];
  bounds: Frame;
}

function titleFrame({ frame, text }: Placed): Frame {
  return { x: frame.x + GROUP_PADDING, y: frame.y + GROUP_PADDING / 2, ...text };
}

/** Finds a way for every arrow, shortest first, and then a spot for every label. It gives nothing if one has none. */
export function draw({ placed, labels, direction }: Placement): Drawing | undefined {
  const ends = new Map(placed.map(({ part, frame }) => [part, { frame, sites: sitesOf(part.shape, frame) }]));
  const endOf = (part: Part): { frame: Frame; sites: Site[] } => ends.get(part) as { frame: Frame; sites: Site[] };
  const groups = placed.filter(({ part }) => part.members);
  const borders = groups.flatMap(({ frame }) => sidesOf(frame));
  const solids = placed.flatMap((item) => (!item.part.members ? item.frame : item.text.w ? titleFrame(item) : []));
  let routes: Route[] = [];

  const surroundings = (others: readonly Route[]): Surroundings => ({
    solids: [...solids, ...borders, ...others.flatMap(({ label }) => label ?? [])],
    lines: others.flatMap(({ segments }) => segments),
  });

  function slant(part: Part, { side }: Site, sign: number): number {
    if (!direction) return 0;
    const [wanted, given] = [HEADINGS[direction], HEADINGS[side]];
    if (wanted.axis === given.axis) return wanted.sign * sign === given.sign ? 0 : 2 * SIDEWAYS;
    return part.shape === 'diamond' && sign > 0 ? 0 : SIDEWAYS;
  }

  function route(
    link: Link,
    others: readonly Route[],
    surcharge: (points: readonly Point[]) => number,
  ): Route | undefined {
    const [from, to] = [endOf(link.from), endOf(link.to)];
    const entered = (group: Part): boolean => holds(group, link.from.parent) || holds(group, link.to.parent);
    const closed = groups.filter(({ part }) => !entered(part)).map(({ frame }) => frame);
    const obstacles = [...solids, ...closed, ...others.flatMap(({ label }) => (label ? grown(label) : []))];
    const frames = [...obstacles, ...groups.map(({ frame }) => frame)];
    const options = from.sites.flatMap((start) =>
      to.sites.flatMap((end): Option[] => {
        const cost =
          // Measured from centre to centre, a side is no short cut.
          distance(start, centreOf(from.frame)) +
          distance(end, centreOf(to.frame)) +
          slant(link.from, start, 1) +
          slant(link.to, end, -1) +
          siteCost(link, 'start', start, from.sites, others) +
          siteCost(link, 'end', end, to.sites, others);
        if (start === end || cost === Number.POSITIVE_INFINITY) return [];
        const toll = (segment: Frame): number =>
          tollOf(segment, start, end, others) +
          borders.filter((side) => follows(segment, side)).length * ALONG_A_BORDER;
        let lanes: Record<Axis, number[]> | undefined;
        const find = (): Record<Axis, number[]> => ({
          x: lanesOf('x', start, end, frames, others),
          y: lanesOf('y', start, end, frames, others),
        });
        return [{ start, end, cost, toll, lanes: () => (lanes ??= find()) }];
      }),
    );
    const path = findPath(options, { obstacles, from: from.frame, to: to.frame, surcharge });
    return path && { ...path, link, segments: segmentsOf(path.points) };
  }

  const span = ({ from, to }: Link): number => {
    const [a, b] = [centreOf(endOf(from).frame), centreOf(endOf(to).frame)];
    const { axis, sign } = HEADINGS[direction ?? 'right'];
    const forward = direction ? (b[axis] - a[axis]) * sign > 0 : from !== to;
    return distance(a, b) + (forward ? 0 : 10_000);
  };
  const links = [...labels.keys()].filter(({ style }) => style !== 'hidden');
  for (const link of [...links].sort((a, b) => span(a) - span(b))) {
    const found = route(link, routes, () => 0);
    if (!found) return undefined;
    routes.push(found);
  }

  for (const first of [...routes]) {
    const size = labels.get(first.link);
    if (!size?.w) continue;
    const others = routes.filter((other) => other !== first);
    const around = surroundings(others);
    const cost = (points: readonly Point[]): number =>
      labelSpot(points, size, around)?.cost ?? Number.POSITIVE_INFINITY;
    const found = cost(first.points) < SIDEWAYS ? first : route(first.link, others, cost);
    if (!found) return undefined;
    routes = [...others, { ...found, label: labelSpot(found.points, size, around)?.frame }];
  }

  routes.sort((a, b) => links.indexOf(a.link) - links.indexOf(b.link));
  const lines = routes.flatMap(({ segments, label }) => (label ? [...segments, label] : segments));
  return { placed, routes, bounds: boundsOf([...placed.map(({ frame }) => frame), ...lines]) };
}

/** A label together with the stretch of line that it names. */
function grown({ x, y, w, h }: Frame): Frame {
  return { x: x - 1, y: y - 1, w: w + 2, h: h + 2 };
}

function follows(segment: Frame, side: Frame): boolean {
  return segment.w > segment.h === side.w > side.h && near(segment, side, 6);
}
