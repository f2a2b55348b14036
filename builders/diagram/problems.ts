import { DeckError } from '../problems.js';
import type { Diagram } from './content.js';

function sizeOf({ nodes, edges }: Diagram): string {
  return `A diagram of ${nodes.length} shape${nodes.length === 1 ? '' : 's'} and ${edges.length} arrow${edges.length === 1 ? '' : 's'}`;
}

export function emptyDiagram({ line }: Diagram): DeckError {
  return new DeckError('This diagram has no shapes.', 'Add some, or remove it.', line);
}

export function tooManyParts(diagram: Diagram, shapes: number, arrows: number): DeckError {
  const message = `${sizeOf(diagram)} is more than a slide can show.`;
  const next = `Split it: one diagram takes up to ${shapes} shapes and groups, and ${arrows} arrows.`;
  return new DeckError(message, next, diagram.line);
}

export function repeatedId({ line }: Diagram, id: string): DeckError {
  return new DeckError(`This diagram has two parts called "${id}".`, 'Give each its own id.', line);
}

export function unknownId({ line }: Diagram, id: string): DeckError {
  return new DeckError(`This diagram has no node or group called "${id}".`, 'Add it, or correct the id.', line);
}

export function unknownChoice({ line }: Diagram, value: string, known: readonly string[]): DeckError {
  return new DeckError(`A diagram cannot use "${value}" here.`, `Choose one of: ${known.join(', ')}.`, line);
}

export function badMember({ line }: Diagram, id: string): DeckError {
  return new DeckError(`"${id}" is in two groups, or inside itself.`, 'List it in one group only.', line);
}

export function tooLarge(diagram: Diagram, floor: number, longestLabel: string): DeckError {
  const message = `${sizeOf(diagram)} does not fit on a slide at ${floor} pt.`;
  const shorten = longestLabel.length > 12 ? `, or shorten labels such as "${longestLabel.slice(0, 40)}"` : '';
  const next = `Split it in two, or drop some shapes${shorten}.`;
  return new DeckError(message, next, diagram.line);
}

export function tooTangled(diagram: Diagram, floor: number, busiest: string): DeckError {
  const message = `${sizeOf(diagram)} leaves no clear way for every arrow and label at ${floor} pt.`;
  return new DeckError(message, `Split it in two, or drop some arrows or their labels at "${busiest}".`, diagram.line);
}
