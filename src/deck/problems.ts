import { THEME_NAMES } from '../../builders/index.js';
import { invalid, Problem } from '../core/index.js';

export function atLine(file: string, line: number | undefined, text: string): string {
  return `${file}${line ? `, line ${line}` : ''}: ${text}`;
}

export function noSource(): Problem {
  return invalid('No Markdown file was named.', 'Name one: waybill deck build talk.md');
}

export function unknownTheme(name: string): Problem {
  return invalid(`There is no theme called "${name}".`, `Give --theme one of: ${THEME_NAMES.join(', ')}.`);
}

export function notAnOutput(path: string): Problem {
  return invalid(`${path} cannot be the output.`, 'Give -o a file name that ends in .pptx and is not the source.');
}

export function notOurs(path: string, known: boolean): Problem {
  return new Problem({
    status: 'failed',
    message: `${known ? 'It was edited after waybill built it' : 'waybill has no record of building it'}, so ${path} was left as it is.`,
    next: 'Write to another file with -o, or replace this one with --force.',
  });
}

export function changedUnderUs(path: string): Problem {
  return new Problem({
    status: 'unknown',
    message: `${path} does not read back as it was written.`,
    next: 'Close any program that has it open, then run the command again.',
  });
}

export function neverClosed(file: string, line: number, closer: string): Problem {
  return invalid(atLine(file, line, 'This block is never closed.'), `End it with ${closer}`);
}

export function extraCells(file: string, line: number): Problem {
  return invalid(
    atLine(file, line, 'This table row has more cells than its header.'),
    'Add a column to the header, or write a | inside a cell as \\|',
  );
}

export function nestedTooDeep(file: string, line: number): Problem {
  return invalid(atLine(file, line, 'Lists and quotes are nested too deeply here.'), 'Flatten them.');
}

export function namelessImage(file: string, line: number): Problem {
  return invalid(atLine(file, line, 'This image names no file.'), 'Write it as: ![what it shows](picture.png)');
}

export function withoutEffect(file: string, found: readonly [markup: string, line: number][]): string {
  const named = found.map(([markup, line]) => `${markup} (line ${line})`);
  return `${file}: These have no effect on the slides: ${named.join('; ')}.`;
}

export function badLook(file: string, key: string, next: string): Problem {
  return invalid(`${file}: "${key}" cannot be used as it is written.`, next);
}

const CHART_FAULTS = {
  type: ['is not a kind of chart.', 'Write bar, column, line or pie, and perhaps stacked.'],
  stacked: ['does not say whether to stack.', 'Write stacked: true, or leave it out.'],
  header: [
    'This chart has no header row.',
    'Start its data with names, such as: Quarter, Sales. If a name is a number, write a Markdown table.',
  ],
  cells: ['This row does not have as many cells as the header.', 'Give one for each, and put "1,200" in quotes.'],
  number: ['is not a number.', 'Write it like 1200.5 or 12%, or leave the cell empty for a gap.'],
  unit: ['is not in the same unit as the first value.', 'Give every value the same unit.'],
} as const;

export function badChart(file: string, line: number, fault: keyof typeof CHART_FAULTS, value?: string): Problem {
  const [message, next] = CHART_FAULTS[fault];
  return invalid(atLine(file, line, value === undefined ? message : `"${value}" ${message}`), next);
}
