import type { Sourced, Text } from '../content.js';

export type NodeShape =
  | 'box'
  | 'rounded'
  | 'stadium'
  | 'circle'
  | 'diamond'
  | 'hexagon'
  | 'parallelogram'
  | 'subroutine'
  | 'database'
  | 'document';

export type Direction = 'right' | 'down' | 'left' | 'up';

export interface DiagramNode {
  id: string;
  /** Default: the id. */
  label?: Text;
  /** Default `box`. */
  shape?: NodeShape;
}

export interface DiagramEdge {
  /** The id of a node or a group. */
  from: string;
  to: string;
  label?: Text;
  /** Default `solid`. A `hidden` edge only steers the layout. */
  style?: 'solid' | 'dashed' | 'thick' | 'hidden';
  /** Default `end`. */
  arrows?: 'end' | 'both' | 'none';
  /** Default `arrow`. */
  head?: 'arrow' | 'circle' | 'diamond';
}

/** A frame around some nodes. */
export interface DiagramGroup {
  id: string;
  title?: Text;
  /** The ids of its nodes, and of the groups inside it. */
  members: readonly string[];
  /** Default: that of whatever holds it. */
  direction?: Direction;
}

export interface Diagram extends Sourced {
  kind: 'diagram';
  nodes: readonly DiagramNode[];
  edges: readonly DiagramEdge[];
  groups?: readonly DiagramGroup[];
  /** Where the arrows point. Default `right`. It is turned only if the diagram would not fit. */
  direction?: Direction;
}
