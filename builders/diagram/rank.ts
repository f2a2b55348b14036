import { Graph as DagreGraph, layout } from '@dagrejs/dagre';
import type { Direction } from './content.js';
import { ACROSS, type Axis, LENGTH, type Point, type Size } from './geometry.js';
import { holds, type Link, type Part } from './graph.js';
import { HEADINGS } from './outlines.js';

const RANK_DIRECTIONS = { right: 'LR', down: 'TB', left: 'RL', up: 'BT' } as const;
const LOOP_ROOM = 22;
// Shapes this nearly in line are put in line, to spare their arrow a kink.
const SNAP = 7;

type Box = Size & { part: Part };

/** All the arrows between two boxes, and the room that their labels need. */
interface Pair extends Size {
  from: number;
  to: number;
}

/** All that dagre is told. */
interface Question {
  settings: { rankdir: string; ranksep: number; nodesep: number };
  sizes: Size[];
  pairs: Pair[];
}

/** dagre's answers about one diagram. Short labels wrap alike at every length of line, so it is often asked the same. */
export type Answers = Map<string, readonly Point[]>;

/** The centre of each box, with room left between them for loops and labels. */
export function rank(
  boxes: readonly Box[],
  labels: Map<Link, Size>,
  heading: Direction,
  gap: number,
  answers: Answers,
): Point[] {
  const { axis } = HEADINGS[heading];
  const across = LENGTH[ACROSS[axis]];
  const settings = { rankdir: RANK_DIRECTIONS[heading], ranksep: axis === 'x' ? gap * 1.25 : gap, nodesep: gap * 0.75 };
  const sizes = boxes.map(({ part, w, h }) => {
    const size = { w, h };
    for (const [{ from, to }, label] of labels)
      if (from === part && to === part) size[across] += 2 * LOOP_ROOM + label[across];
    return size;
  });
  const pairs = pairsOf(boxes, labels, axis);
  for (const pair of pairs) {
    const source = boxes[pair.from];
    const branches = pairs.filter(({ from }) => from === pair.from).length;
    // The branches of a decision lie beyond its corners, so that each can leave from its own.
    if (source?.part.shape === 'diamond' && branches > 1)
      pair[across] = Math.max(pair[across], (source[across] + 8) / (branches - 1));
  }

  const key = JSON.stringify([settings, sizes, pairs]);
  const answer = answers.get(key) ?? askDagre({ settings, sizes, pairs });
  answers.set(key, answer);
  const centres = answer.map(({ x, y }) => ({ x, y }));
  keepOrder(centres, axis);
  snap(centres, pairs, ACROSS[axis]);
  return centres;
}

function askDagre({ settings, sizes, pairs }: Question): Point[] {
  const dagre = new DagreGraph().setGraph({ ...settings });
  for (const [index, { w, h }] of sizes.entries()) dagre.setNode(`n${index}`, { width: w, height: h });
  for (const { from, to, w, h } of pairs) dagre.setEdge(`n${from}`, `n${to}`, { width: w, height: h, labelpos: 'c' });
  if (sizes.length > 0) layout(dagre, { useDynamic: false });
  return sizes.map((_, index): Point => dagre.node(`n${index}`));
}

/** An arrow that closes a circle is left out: it goes round the outside, and should not pull the steps out of line. */
function pairsOf(boxes: readonly Box[], labels: Map<Link, Size>, axis: Axis): Pair[] {
  const [along, across] = [LENGTH[axis], LENGTH[ACROSS[axis]]];
  const pairs: Pair[] = [];
  for (const [link, label] of labels) {
    const [from = -1, to = -1] = [link.from, link.to].map((end) => boxes.findIndex(({ part }) => holds(part, end)));
    if (from < 0 || to < 0 || from === to) continue;
    let pair = pairs.find((other) => [from, to].every((end) => end === other.from || end === other.to));
    if (!pair && reaches(pairs, to, from)) continue;
    if (!pair) {
      pair = { from, to, w: 0, h: 0 };
      pairs.push(pair);
    }
    pair[along] = Math.max(pair[along], label[along] - (axis === 'y' ? 8 : 0));
    pair[across] += label[across];
  }
  return pairs;
}

function reaches(pairs: readonly Pair[], start: number, goal: number): boolean {
  const reached = new Set([start]);
  for (const box of reached) for (const { from, to } of pairs) if (from === box) reached.add(to);
  return reached.has(goal);
}

/** A layout is as good as its mirror image, so take the one that is nearer the order of writing. */
function keepOrder(centres: readonly Point[], axis: Axis): void {
  const side = ACROSS[axis];
  let agreement = 0;
  for (const [index, a] of centres.entries())
    for (const b of centres.slice(index + 1)) if (a[axis] === b[axis]) agreement += Math.sign(b[side] - a[side]);
  if (agreement < 0) for (const centre of centres) centre[side] *= -1;
}

function snap(centres: readonly Point[], pairs: readonly Pair[], side: Axis): void {
  const fixed = new Set<Point>();
  for (const { from, to } of pairs) {
    const [a, b] = [centres[from], centres[to]];
    if (!a || !b || fixed.has(b) || Math.abs(a[side] - b[side]) > SNAP) continue;
    b[side] = a[side];
    fixed.add(a).add(b);
  }
}
