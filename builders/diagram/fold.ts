import type { Frame } from '../layout/page.js';
import { boundsOf, centreOf } from './geometry.js';
import { holds } from './graph.js';
import type { Placed, Placement } from './place.js';

/** The shapes between one clear upright gap and the next. */
type Column = Placed[];

/** Cuts a diagram that runs to the right into rows that run back and forth, so that each turn is a short step down. */
export function fold({ placed, labels }: Placement, count: number, gap: number): Placement {
  const rows = evenRows(columnsOf(placed), count);
  const widest = Math.max(...rows.map((row) => frameOf(row.flat()).w));
  const frames = new Map<Placed, Frame>();
  let [turn, top] = [0, 0];
  for (const [index, row] of rows.entries()) {
    const members = row.flat();
    const { x, y, w, h } = frameOf(members);
    const inRow = (frame: Frame): number => (index % 2 ? x + w - centreOf(frame).x : centreOf(frame).x - x);
    // A row starts under the end of the last one, if that leaves it inside the widest.
    const left = Math.max(0, Math.min(widest - w, turn - inRow(frameOf(row[0] ?? []))));
    for (const item of members) {
      const { frame } = item;
      frames.set(item, { ...frame, x: left + inRow(frame) - frame.w / 2, y: top + frame.y - y });
    }
    const parts = new Set(members.map(({ part }) => part));
    const leaving = [...labels].filter(([{ from, to }]) => parts.has(from) !== parts.has(to));
    turn = left + inRow(frameOf(row.at(-1) ?? []));
    top += h + gap * 1.25 + Math.max(0, ...leaving.map(([, label]) => label.h));
  }
  return { labels, placed: placed.map((item) => ({ ...item, frame: frames.get(item) ?? item.frame })) };
}

/** Stacks each column closely about one middle line. It saves height, and costs the arrows some bends. */
export function pack(placement: Placement, gap: number): Placement {
  const packed = columnsOf(placement.placed).flatMap((column) => {
    const outermost = column.filter(({ part }) => !part.parent).sort((a, b) => a.frame.y - b.frame.y);
    let top = -outermost.reduce((height, { frame }) => height + frame.h + gap, -gap) / 2;
    return outermost.flatMap((outer) => {
      const shift = top - outer.frame.y;
      top += outer.frame.h + gap;
      const held = placement.placed.filter(({ part }) => holds(outer.part, part));
      return held.map((item) => ({ ...item, frame: { ...item.frame, y: item.frame.y + shift } }));
    });
  });
  return { ...placement, placed: packed };
}

function frameOf(placed: readonly Placed[]): Frame {
  return boundsOf(placed.map(({ frame }) => frame));
}

function columnsOf(placed: readonly Placed[]): Column[] {
  const columns: Column[] = [];
  let right = Number.NEGATIVE_INFINITY;
  for (const item of [...placed].sort((a, b) => a.frame.x - b.frame.x)) {
    if (item.frame.x > right) columns.push([]);
    columns.at(-1)?.push(item);
    right = Math.max(right, item.frame.x + item.frame.w);
  }
  return columns;
}

/** The narrowest rows of which `count` hold every column. */
function evenRows(columns: readonly Column[], count: number): Column[][] {
  const within = (width: number): Column[][] => {
    const rows: Column[][] = [];
    for (const column of columns) {
      const row = rows.at(-1);
      if (row && frameOf([...(row[0] ?? []), ...column]).w <= width) row.push(column);
      else rows.push([column]);
    }
    return rows;
  };
  let [tooNarrow, enough] = [0, frameOf(columns.flat()).w + 1];
  while (enough - tooNarrow > 1) {
    const trial = (tooNarrow + enough) / 2;
    if (within(trial).length > count) tooNarrow = trial;
    else enough = trial;
  }
  return within(enough + 1);
}
