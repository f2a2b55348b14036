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
