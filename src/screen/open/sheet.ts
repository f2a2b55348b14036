const [MOST_STRINGS, LONGEST_STRING] = [200_000, 400];

/** A workbook keeps its cells' text in one list, which is screened as it stands. This puts it back beside its headings. */
export class SharedStrings {
  readonly #strings: string[] = [];

  /** A long one is left out, since every cell could repeat it. */
  add(text: string): void {
    if (this.#strings.length < MOST_STRINGS) this.#strings.push(text.length > LONGEST_STRING ? '' : text);
  }

  /** The text of the cell with these attributes and this value. */
  resolve(attributes: string, value: string): string {
    return /\st=["']s["']/.test(attributes) ? (this.#strings[Number(value)] ?? value) : value;
  }
}

/** The column, from 0, of a cell with an attribute such as `r="C7"`. */
export function columnOf(attributes: string): number | undefined {
  const letters = /\sr=["']([A-Z]{1,3})\d/.exec(attributes)?.[1];
  return letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}
