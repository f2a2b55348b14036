/** Content that cannot be made into slides. `next` says what to change. */
export class DeckError extends Error {
  readonly next: string;
  /** The `line` of the block or slide at fault. */
  line: number | undefined;
  /** Its position in `slides`, from 1. */
  slide: number | undefined;

  constructor(message: string, next: string, line?: number) {
    super(message);
    this.name = 'DeckError';
    this.next = next;
    this.line = line;
  }
}

export function noSlides(): DeckError {
  return new DeckError('There is nothing to put on a slide.', 'Add a heading or some text.');
}

export function tooManySlides(limit: number): DeckError {
  return new DeckError(`The deck would have over ${limit} slides.`, 'Split it into several decks.');
}

export function unknownTheme(known: readonly string[]): DeckError {
  return new DeckError('There is no theme of that name.', `Choose one of: ${known.join(', ')}.`);
}

export function badFloor(): DeckError {
  return new DeckError('The smallest type must be a number from 1 to 96.', 'Give it in points, such as 20.');
}

export function titleTooLong(size: number): DeckError {
  return new DeckError(`This title is too long for a slide at ${size} pt.`, 'Shorten it, or move part of it below.');
}

export function tooTall(what: string, size: number, line?: number): DeckError {
  const message = `${what} does not fit on a slide at ${size} pt.`;
  return new DeckError(message, 'Shorten it, split it, or allow smaller type.', line);
}

export function tooManyColumns(columns: number, size: number, line?: number): DeckError {
  const message = `A table of ${columns} columns is wider than a slide at ${size} pt.`;
  return new DeckError(message, 'Drop some columns, or split the table in two.', line);
}

export function nestedTooDeep(limit: number, line?: number): DeckError {
  return new DeckError(`A slide holds lists up to ${limit} levels deep.`, 'Flatten this list.', line);
}

export function badPicture(line?: number): DeckError {
  return new DeckError('This image is not a whole PNG, JPEG or GIF file.', 'Export it again as PNG or JPEG.', line);
}
