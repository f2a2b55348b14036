/** A gap wider than this is no column of a list, and must not cost its width in tabs. */
const WIDEST_GAP = 50;

/**
 * Sets a document's text out with a line for each paragraph, and a table's row as cells between tabs.
 * That is how the rules know a value for one under the heading "password".
 */
export class Lines {
  #text = '';
  /** What is owed before the next paragraph. A next cell takes its place. */
  #gap = '';
  #column: number | undefined;
  #lastColumn = 0;

  add(paragraph: string): void {
    this.#text += this.#gap + paragraph;
    this.#gap = '\n';
  }

  startTable(): void {
    this.endRow();
    this.#lastColumn = 0;
  }

  /** Columns count from 0. One that is not to the right of the last starts a row. */
  startCell(column: number = (this.#column ?? -1) + 1): void {
    if (column <= (this.#column ?? -1)) this.endRow();
    this.#text += (this.#column === undefined ? this.#gap : '') + tabs(column - (this.#column ?? 0));
    this.#gap = '';
    this.#column = column;
  }

  endRow(): void {
    if (this.#column === undefined) return;
    this.#lastColumn = Math.max(this.#lastColumn, this.#column);
    this.#text += tabs(this.#lastColumn - this.#column);
    this.#gap = '\n';
    this.#column = undefined;
  }

  /** What has been set out since the last call. */
  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

function tabs(count: number): string {
  return '\t'.repeat(Math.min(count, WIDEST_GAP));
}
