import { Graph as DagreGraph, layout } from '@dagrejs/dagre';
import type { Frame } from '../layout/page.js';
import type { Direction } from './content.js';
import { ACROSS, boundsOf, GROUP_PADDING, LENGTH, type Point, type Size } from './geometry.js';
import { type Graph, holds, isChain, type Link, type Part } from './graph.js';
import { measureText } from './measure.js';
import { HEADINGS, OUTLINES } from './outlines.js';

const RANK_DIRECTIONS = { right: 'LR', down: 'TB', left: 'RL', up: 'BT' } as const;
const LOOP_ROOM = 22;
// Shapes this nearly in line are put in line, to spare their arrow a kink.
const SNAP = 7;

/** One way to arrange a diagram. */
export interface Arrangement {
  direction: Direction;
  /** The length of a line of text. */
  ems: number;
  /** The space between one step and the next. */
  gap: number;
  /** Whether it will be folded into rows. */
  folded?: boolean;
}

export interface Placed {
  part: Part;
  frame: Frame;
  /** The room its text takes. A group's stands in its top left corner. */
  text: Size;
}

export interface Placement {
  /** A group comes before what it holds. */
  placed: Placed[];
  labels: Map<Link, Size>;
  /** Where arrows should point, if they all point one way. */
  direction?: Direction;
}

/** A node, or a group with all it holds, as one box. */
interface Box extends Size {
  part: Part;
  text: Size;
  inside: Placed[];
}

/** Each group is laid out alone and then stands as one box among its neighbours, so nothing can stray into it. */
export function place(graph: Graph, { direction, ems, gap, folded }: Arrangement): Placement {
  const labels = new Map(graph.links.map((link) => [link, measureText(link.spans, ems * 0.7)]));

  function level(parts: readonly Part[], heading: Direction): Placed[] {
    const boxes = parts.map((part) => (part.members ? groupBox(part, heading) : nodeBox(part, ems)));
    if (isChain(graph)) evenOut(boxes, folded ? ['w', 'h'] : [LENGTH[ACROSS[HEADINGS[heading].axis]]]);
    const centres = rank(boxes, labels, heading, gap);
    return boxes.flatMap(({ part, text, inside, w, h }, index) => {
      const { x = 0, y = 0 } = centres[index] ?? {};
      const frame = { x: x - w / 2, y: y - h / 2, w, h };
      return [{ part, text, frame }, ...moved(inside, frame)];
    });
  }

  function groupBox(part: Part, outer: Direction): Box {
    // The title keeps out of the way of arrows: above them when they run across, beside them when they run down.
    const beside = HEADINGS[outer].axis === 'y';
    const inside = level(part.members ?? [], part.direction ?? outer);
    const { x, y, w, h } = boundsOf(inside.map(({ frame }) => frame));
    const text = measureText(part.spans, beside ? ems / 2 : Math.max(ems, w / 20));
    const full = beside
      ? { w: w + (text.w && text.w + GROUP_PADDING), h: Math.max(h, text.h) }
      : { w: Math.max(w, text.w), h: h + (text.h && text.h + 4) };
    const offset = beside ? { x: full.w - w, y: (full.h - h) / 2 } : { x: (full.w - w) / 2, y: full.h - h };
    const corner = { x: GROUP_PADDING + offset.x - x, y: GROUP_PADDING + offset.y - y };
    return { part, text, inside: moved(inside, corner), w: full.w + 2 * GROUP_PADDING, h: full.h + 2 * GROUP_PADDING };
  }

  const outermost = graph.parts.filter(({ parent }) => !parent);
  return { placed: level(outermost, direction), labels, direction };
}

function nodeBox(part: Part, ems: number): Box {
  const text = measureText(part.spans, part.shape === 'diamond' || part.shape === 'circle' ? ems * 0.65 : ems);
  return { part, text, inside: [], ...OUTLINES[part.shape].around({ w: text.w, h: Math.max(text.h, 24) }) };
}

function evenOut(boxes: readonly Box[], lengths: readonly (keyof Size)[]): void {
  // The text area of the other shapes narrows as they grow.
  const plain = boxes.filter(({ part }) => part.shape === 'box' || part.shape === 'rounded');
  for (const length of lengths) {
    const most = Math.max(...plain.map((box) => box[length]));
    for (const box of plain) box[length] = most;
  }
}

function moved(placed: readonly Placed[], by: Point): Placed[] {
  return placed.map(({ frame, ...rest }) => ({ ...rest, frame: { ...frame, x: frame.x + by.x, y: frame.y + by.y } }));
}

/** The centre of each box, with room left between them for the labels. */
function rank(boxes: readonly Box[], labels: Placement['labels'], heading: Direction, gap: number): Point[] {
  const { axis } = HEADINGS[heading];
  const [along, across] = [LENGTH[axis], LENGTH[ACROSS[axis]]];
  const sizes = boxes.map(({ w, h }) => ({ w, h }));
  const pairs = new Map<string, Size & { from: number; to: number }>();
  for (const [link, label] of labels) {
    const [from = -1, to = -1] = [link.from, link.to].map((end) => boxes.findIndex(({ part }) => holds(part, end)));
    const size = sizes[from];
    if (!size || to < 0) continue;
    if (link.from === link.to && link.from === boxes[from]?.part) size[across] += 2 * LOOP_ROOM + label[across];
    if (from === to) continue;
    const key = String([from, to].sort());
    const pair = pairs.get(key) ?? { from, to, w: 0, h: 0 };
    pair[along] = Math.max(pair[along], label[along] - (axis === 'y' ? 8 : 0));
    pair[across] += label[across];
    pairs.set(key, pair);
  }

  const ranksep = axis === 'x' ? gap * 1.25 : gap;
  const dagre = new DagreGraph().setGraph({ rankdir: RANK_DIRECTIONS[heading], ranksep, nodesep: gap * 0.75 });
  for (const [index, { w, h }] of sizes.entries()) dagre.setNode(`n${index}`, { width: w, height: h });
  for (const { from, to, w, h } of pairs.values())
    dagre.setEdge(`n${from}`, `n${to}`, { width: w, height: h, labelpos: 'c' });
  if (boxes.length > 0) layout(dagre, { useDynamic: false });

  const centres = boxes.map((_, index): Point => dagre.node(`n${index}`));
  const fixed = new Set<Point>();
  for (const { from, to } of pairs.values()) {
    const [a, b] = [centres[from], centres[to]];
    if (!a || !b || fixed.has(b) || Math.abs(a[ACROSS[axis]] - b[ACROSS[axis]]) > SNAP) continue;
    b[ACROSS[axis]] = a[ACROSS[axis]];
    fixed.add(a).add(b);
  }
  return centres;
}
