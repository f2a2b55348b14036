import type { Frame } from '../layout/page.js';
import { boundsOf, centreOf } from './geometry.js';
import type { Placed, Placement } from './place.js';

/** Cuts a diagram that runs to the right into rows that run back and forth, so that each turn is a short step down. */
export function fold({ placed, labels }: Placement, count: number, gap: number): Placement {
  const columns = columnsOf(placed);
  const length = Math.ceil(columns.length / count);
  const frames = new Map<Placed, Frame>();
  let [turn, top] = [0, 0];
  for (let row = 0; row * length < columns.length; row++) {
    const held = columns.slice(row * length, (row + 1) * length);
    const [first, last] = [held[0], held.at(-1)].map((column) => centreOf(frameOf(column ?? [])).x) as [number, number];
    const sign = row % 2 ? -1 : 1;
    const members = held.flat();
    const { y, h } = frameOf(members);
    for (const item of members) {
      const { frame } = item;
      const x = turn + sign * (centreOf(frame).x - first) - frame.w / 2;
      frames.set(item, { ...frame, x, y: top + frame.y - y });
    }
    const parts = new Set(members.map(({ part }) => part));
    const leaving = [...labels].filter(([{ from, to }]) => parts.has(from) !== parts.has(to));
    turn += sign * (last - first);
    top += h + gap * 1.25 + Math.max(0, ...leaving.map(([, label]) => label.h));
  }
  return { labels, placed: placed.map((item) => ({ ...item, frame: frames.get(item) ?? item.frame })) };
}

function frameOf(placed: readonly Placed[]): Frame {
  return boundsOf(placed.map(({ frame }) => frame));
}

/** The shapes between one clear upright gap and the next. */
function columnsOf(placed: readonly Placed[]): Placed[][] {
  const columns: Placed[][] = [];
  let right = Number.NEGATIVE_INFINITY;
  for (const item of [...placed].sort((a, b) => a.frame.x - b.frame.x)) {
    if (item.frame.x > right) columns.push([]);
    columns.at(-1)?.push(item);
    right = Math.max(right, item.frame.x + item.frame.w);
  }
  return columns;
}
