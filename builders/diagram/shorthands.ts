import type { Text } from '../content.js';
import type { Diagram, Direction } from './content.js';

/** Steps with an arrow from each to the next. */
export function flow(steps: readonly Text[], direction?: Direction): Diagram {
  return {
    kind: 'diagram',
    direction,
    nodes: steps.map((label, index) => ({ id: String(index), label, shape: 'rounded' })),
    edges: steps.slice(1).map((_, index) => ({ from: String(index), to: String(index + 1) })),
  };
}

/** An arrow for each pair of names, and one shape for each name. */
export function relations(
  pairs: readonly (readonly [from: string, to: string, label?: Text])[],
  direction?: Direction,
): Diagram {
  const names = new Set(pairs.flatMap((pair) => [pair[0], pair[1]]));
  return {
    kind: 'diagram',
    direction,
    nodes: [...names].map((id) => ({ id, shape: 'rounded' })),
    edges: pairs.map(([from, to, label]) => ({ from, to, label })),
  };
}
