import { DeckError } from '../problems.js';
import type { Chart } from './content.js';

export function unknownType({ type, line }: Chart): DeckError {
  return new DeckError(`There is no chart of type "${type}".`, 'Choose bar, column, line or pie.', line);
}

export function noData({ line }: Chart): DeckError {
  return new DeckError('This chart has no numbers.', 'Give it a category and a series with a value.', line);
}

export function tooMany(what: string, limit: number, { line }: Chart): DeckError {
  return new DeckError(`This chart can show ${limit} ${what} at most.`, 'Merge some, or split the chart.', line);
}

export function unevenSeries(name: string, values: number, { categories, line }: Chart): DeckError {
  const message = `The series "${name}" has ${values} values for ${categories.length} categories.`;
  return new DeckError(message, 'Give one for each category, with null for a gap.', line);
}

export function badValue(name: string, category: string | undefined, { line }: Chart): DeckError {
  const message = `The value of "${name}" for "${category}" is not a number that a chart can show.`;
  return new DeckError(message, 'Give a number of up to 15 digits, or change the unit.', line);
}

export function badPie({ line }: Chart): DeckError {
  return new DeckError('A pie needs values that are not negative, and not all zero.', 'Use a bar chart.', line);
}

export function cannotStack({ type, line }: Chart): DeckError {
  return new DeckError(`A ${type} chart cannot be stacked.`, 'Use a bar or column chart.', line);
}

export function crowded({ categories, line }: Chart, size: number): DeckError {
  const longest = categories.reduce((most, name) => (name.length > most.length ? name : most));
  const message = `The labels of this chart's ${categories.length} categories do not fit at ${size} pt.`;
  return new DeckError(message, `Drop some categories, or shorten names such as "${longest.slice(0, 60)}".`, line);
}

export function crowdedHeading({ line }: Chart, size: number): DeckError {
  const message = `The title, series names and units of this chart leave it no room at ${size} pt.`;
  return new DeckError(message, 'Shorten them, or drop a series.', line);
}

export function thinSlices({ line }: Chart, size: number): DeckError {
  const message = `Some slices of this pie are too thin to label at ${size} pt.`;
  return new DeckError(message, 'Merge the smallest into one, or use a bar chart.', line);
}
