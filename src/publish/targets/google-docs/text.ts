/** What was put into the file that Drive converted. */
interface Written {
  body: string;
  notes: string;
  /** The alt text of its pictures, in order. */
  descriptions?: readonly string[];
}

/** The private-use characters with which Docs marks code blocks and chips. Any other is somebody's text. */
const MARKS = /[\ue907\uec00-\uec03]/g;
const UNSEEN = /[\s\p{Default_Ignorable_Code_Point}]+/gu;
/** What conversion may have added to a line: a rule, a list marker, or the mark of a footnote or comment. */
const ADDED = /(^\s*_{3,}\s*$|^\s*(?:[*•●○■◦▪-]|\d{1,10}\.)(?=\s|$)|\[(?:\d{1,4}|[a-z]{1,2})\])/;
const TAB_NAME = /^(?:Tab|탭) 1$/;
const FIRST_COMMENT = /^\[a\]\S/;
/** How many readings of text such as `1. 1. 1.` are followed at once. It keeps the time linear. */
const MOST_READINGS = 16;

/**
 * An export in the form that is compared with an earlier one. Comments stay in: they are exported as text that a
 * person could have typed, and replacing the content would cut them loose.
 */
export function comparable(exported: string): string {
  return exported
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(MARKS, '')
    .normalize('NFC');
}

/** Where an export departs from what was written, or nothing if it carries exactly that. It quotes no text. */
export function missingFrom(exported: string, { body, notes, descriptions = [] }: Written): string | undefined {
  const wanted = letters(comparable(`${body}\n${notes}`));
  const lines = comparable(exported).split('\n');
  const pictures = descriptions.map((text) => letters(comparable(text))).filter(Boolean);
  let readings: Reading[] = [{ at: 0, picture: 0, within: 0 }];
  for (const [index, line] of lines.entries()) {
    const isComplete = readings.some(({ at }) => at === wanted.length);
    if (isComplete && FIRST_COMMENT.test(line)) return undefined;
    const pieces = index === 0 && TAB_NAME.test(line) ? ['', line] : line.split(ADDED);
    for (const [position, piece] of pieces.entries()) {
      const next = advance(readings, letters(piece), wanted, pictures);
      readings = position % 2 === 1 ? fewest([...next, ...readings]) : next;
    }
    if (readings.length > 0) continue;
    return `line ${index + 1} of its text ${isComplete ? 'was not in the source' : 'differs from the source'}`;
  }
  const reached = Math.max(...readings.map(({ at }) => at));
  if (reached === wanted.length) return undefined;
  const where = reached < letters(comparable(body)).length ? 'body' : 'footnotes';
  return `its text ends in the ${where}, after ${reached} of ${wanted.length} characters`;
}

/** One way to read the export so far: how much written text it has covered, and how much alt text. */
interface Reading {
  at: number;
  picture: number;
  within: number;
}

function advance(from: Reading[], text: string, wanted: string, pictures: readonly string[]): Reading[] {
  let readings = from;
  for (let index = 0; index < text.length && readings.length > 0; index++) {
    const next: Reading[] = [];
    for (const { at, picture, within } of readings) {
      if (within === 0 && wanted[at] === text[index]) next.push({ at: at + 1, picture, within });
      const description = pictures[picture];
      if (description?.[within] !== text[index]) continue;
      const isWhole = within + 1 === description?.length;
      next.push(isWhole ? { at, picture: picture + 1, within: 0 } : { at, picture, within: within + 1 });
    }
    readings = next.length > 1 ? fewest(next) : next;
  }
  return readings;
}

/** Without repeats, and of too many only those that have covered the most and the least. */
function fewest(readings: Reading[]): Reading[] {
  const order = (a: Reading, b: Reading): number => b.at - a.at || b.picture - a.picture || b.within - a.within;
  return readings
    .sort(order)
    .filter((reading, index, all) => index === 0 || order(all[index - 1] as Reading, reading) !== 0)
    .filter((_, index, { length }) => Math.min(index, length - 1 - index) < MOST_READINGS / 2);
}

function letters(text: string): string {
  return text.replace(UNSEEN, '');
}
