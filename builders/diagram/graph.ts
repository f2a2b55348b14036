import type { Span } from '../content.js';
import { toSpans } from '../text/spans.js';
import type { Diagram, DiagramEdge, Direction, NodeShape } from './content.js';
import { HEADINGS, OUTLINES } from './outlines.js';
import { badMember, emptyDiagram, repeatedId, tooManyParts, unknownChoice, unknownId } from './problems.js';

const MOST_PARTS = 60;
const MOST_EDGES = 100;

/** A node, or a group if it has `members`. */
export interface Part {
  spans: Span[];
  shape: NodeShape;
  parent?: Part;
  members?: Part[];
  direction?: Direction;
}

export interface Link extends Pick<DiagramEdge, 'style' | 'arrows' | 'head'> {
  from: Part;
  to: Part;
  spans: Span[];
}

export interface Graph {
  parts: Part[];
  links: Link[];
  direction: Direction;
}

/** Checks a diagram and resolves its ids. */
export function toGraph(diagram: Diagram): Graph {
  const { nodes, edges, groups = [], direction = 'right' } = diagram;
  if (nodes.length + groups.length === 0) throw emptyDiagram(diagram);
  if (nodes.length + groups.length > MOST_PARTS || edges.length > MOST_EDGES)
    throw tooManyParts(diagram, MOST_PARTS, MOST_EDGES);

  const parts = new Map<string, Part>();
  const check = (value: string, known: object): void => {
    if (!Object.hasOwn(known, value)) throw unknownChoice(diagram, value, Object.keys(known));
  };
  const add = (id: string, part: Part): void => {
    if (parts.has(id)) throw repeatedId(diagram, id);
    check(part.shape, OUTLINES);
    check(part.direction ?? direction, HEADINGS);
    parts.set(id, part);
  };
  const find = (id: string): Part => {
    const part = parts.get(id);
    if (!part) throw unknownId(diagram, id);
    return part;
  };

  for (const { id, label = id, shape = 'box' } of nodes) add(id, { spans: toSpans(label), shape });
  for (const { id, title = '', direction } of groups)
    add(id, { spans: toSpans(title, { bold: true }), shape: 'rounded', members: [], direction });
  for (const { id, members } of groups) {
    const group = find(id);
    for (const name of members) {
      const member = find(name);
      if (member.parent || holds(member, group)) throw badMember(diagram, name);
      member.parent = group;
    }
  }
  for (const part of parts.values()) part.parent?.members?.push(part);
  const links = edges.map((edge) => ({
    ...edge,
    from: find(edge.from),
    to: find(edge.to),
    spans: toSpans(edge.label ?? ''),
  }));
  return { parts: [...parts.values()], links, direction };
}

/** Whether `inner` is `outer`, or lies anywhere inside it. */
export function holds(outer: Part, inner: Part | undefined): boolean {
  return inner !== undefined && (inner === outer || holds(outer, inner.parent));
}

export function isChain({ parts, links }: Graph): boolean {
  const once = (end: 'from' | 'to'): boolean => new Set(links.map((link) => link[end])).size === links.length;
  return parts.every(({ members, shape }) => !members && shape !== 'diamond') && once('from') && once('to');
}
