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

export function underFloor(size: number, floor: number, line?: number): DeckError {
  const message = `Text of ${size} pt is under the floor of ${floor} pt.`;
  return new DeckError(message, `Ask for ${floor} pt or more, or leave the size out.`, line);
}

export function tooNarrow(size: number, line?: number): DeckError {
  const message = `A column is too narrow for its text at ${size} pt.`;
  return new DeckError(message, 'Use fewer columns, or widen this one.', line);
}

export function badWidths(line?: number): DeckError {
  return new DeckError('The widths do not match the columns.', 'Give one number above 0 for each column.', line);
}

export function footerTooLong(size: number): DeckError {
  return new DeckError(`The footer does not fit on its one line at ${size} pt.`, 'Shorten it, or leave it out.');
}

export function badLogo(): DeckError {
  return new DeckError('The logo is not a whole PNG, JPEG or GIF file.', 'Export it again as PNG or JPEG.');
}

export function badColour(name: string, known: readonly string[]): DeckError {
  const next = `Give six hex digits, such as #1F5FBF, for any of: ${known.join(', ')}.`;
  return new DeckError(`The colour "${name}" cannot be used.`, next);
}

export function unreadable(ink: string, ground: string, ratio: number, least: number): DeckError {
  const contrast = `their contrast is ${Math.floor(ratio * 10) / 10}, and it takes ${least}`;
  const message = `The colour "${ink}" cannot be read on "${ground}": ${contrast}.`;
  return new DeckError(message, 'Make one of the two darker or lighter.');
}

export function offTheSlide(kind: string, line?: number): DeckError {
  const next = 'Keep it within 13.33 by 7.5 inches, and give it a size above 0.';
  return new DeckError(`A placed ${kind} does not lie on the slide.`, next, line);
}

export function boxTooSmall(size: number, line?: number): DeckError {
  return new DeckError(`Placed text does not fit its box at ${size} pt.`, 'Shorten it, or enlarge the box.', line);
}
