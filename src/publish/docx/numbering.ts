import { part } from './xml.js';

export const LIST_INDENT = 480;
export const MARKER_WIDTH = 360;
const LEVELS = 9;
const BULLETS = '●○■';

/** Every numbered list has a definition of its own, so that none carries on from another. */
export class Numbering {
  readonly #definitions: string[] = [];
  #bullets: number | undefined;

  /** Starts a list, numbered from `start` or else bulleted. Gives the property that makes a paragraph an item of it. */
  add(depth: number, start: number | undefined): string {
    const own = Math.min(depth, LEVELS - 1);
    if (start === undefined) this.#bullets ??= this.#define(own, start);
    const id = start === undefined ? this.#bullets : this.#define(own, start);
    return `<w:numPr><w:ilvl w:val="${own}"/><w:numId w:val="${id}"/></w:numPr>`;
  }

  #define(own: number, start: number | undefined): number {
    const levels = Array.from({ length: LEVELS }, (_, level) => {
      const [format, text] = start === undefined ? ['bullet', BULLETS[level % 3]] : ['decimal', `%${level + 1}.`];
      const letters =
        start === undefined ? '<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Arial"/></w:rPr>' : '';
      return `<w:lvl w:ilvl="${level}"><w:start w:val="${level === own ? (start ?? 1) : 1}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="${(level + 1) * LIST_INDENT}" w:hanging="${MARKER_WIDTH}"/></w:pPr>${letters}</w:lvl>`;
    });
    return this.#definitions.push(levels.join(''));
  }

  xml(): string {
    const definitions = this.#definitions.map(
      (levels, index) =>
        `<w:abstractNum w:abstractNumId="${index}"><w:multiLevelType w:val="multilevel"/>${levels}</w:abstractNum>`,
    );
    const lists = this.#definitions.map(
      (_, index) => `<w:num w:numId="${index + 1}"><w:abstractNumId w:val="${index}"/></w:num>`,
    );
    return part('numbering', definitions.join('') + lists.join(''));
  }
}
