import type { Frame } from '../layout/page.js';
import { LINE_PITCH } from '../text/wrap.js';
import type { Direction, NodeShape } from './content.js';
import { ACROSS, boundsOf, GROUP_PADDING, LENGTH, NOMINAL, type Point, type Size } from './geometry.js';
import { type Graph, isChain, type Link, type Part } from './graph.js';
import { HEADINGS, OUTLINES } from './outlines.js';
import { type Answers, rank } from './rank.js';
import { measureText } from './text-size.js';

const STRETCHY = new Set<NodeShape>(['box', 'rounded', 'stadium', 'database', 'subroutine', 'document']);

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
export function place(graph: Graph, { direction, ems, gap, folded }: Arrangement, answers: Answers): Placement {
  const labels = new Map(graph.links.map((link) => [link, measureText(link.spans, ems * 0.7)]));

  function level(parts: readonly Part[], heading: Direction): Placed[] {
    const boxes = parts.map((part) => (part.members ? groupBox(part, heading) : nodeBox(part, ems)));
    if (isChain(graph)) evenOut(boxes, folded ? ['w', 'h'] : [LENGTH[ACROSS[HEADINGS[heading].axis]]]);
    const centres = rank(boxes, labels, heading, gap, answers);
    // Shapes of one step start and end together, so that their arrows can share a trunk.
    const { axis } = HEADINGS[heading];
    for (const step of new Set(centres.map((centre) => centre[axis]))) {
      const abreast = boxes.filter((_, index) => centres[index]?.[axis] === step);
      evenOut(abreast, [LENGTH[axis]]);
    }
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
    const text = measureText(part.spans, beside ? ems / 2 : Math.max(ems, w / NOMINAL));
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
  const text = measureText(
    part.spans,
    part.shape === 'diamond' || part.shape === 'circle' ? Math.max(4.5, ems * 0.65) : ems,
  );
  return {
    part,
    text,
    inside: [],
    ...OUTLINES[part.shape].around({ w: text.w, h: Math.max(text.h, NOMINAL * LINE_PITCH) }),
  };
}

function evenOut(boxes: readonly Box[], lengths: readonly (keyof Size)[]): void {
  const plain = boxes.filter(({ part }) => !part.members && STRETCHY.has(part.shape));
  for (const length of lengths) {
    const most = Math.max(...plain.map((box) => box[length]));
    for (const box of plain) box[length] = most;
  }
}

function moved(placed: readonly Placed[], by: Point): Placed[] {
  return placed.map(({ frame, ...rest }) => ({ ...rest, frame: { ...frame, x: frame.x + by.x, y: frame.y + by.y } }));
}
