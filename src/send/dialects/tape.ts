import { type Line, runsOf, type Span, textOf } from './lines.js';

/** How full a part must be for a better place to cut to be worth it. */
const LEAST_FILL = 0.7;

interface Placed {
  span: Span;
  line: Line;
  start: number;
  first: boolean;
}

/** The lines laid end to end, so that a part is two offsets. */
export class Tape {
  readonly text: string;
  readonly #placed: Placed[] = [];

  constructor(lines: Line[]) {
    let text = '';
    for (const line of lines) {
      text += line.gap ? '\n\n' : '\n';
      for (const [index, span] of (line.spans.length ? line.spans : [{ text: '', styles: [] }]).entries()) {
        this.#placed.push({ span, line, start: text.length, first: index === 0 });
        text += span.text;
      }
    }
    this.text = text;
  }

  skipBlank(from: number): number {
    const blank = /\s*\n|/y;
    blank.lastIndex = from;
    blank.test(this.text);
    return blank.lastIndex;
  }

  slice(from: number, to: number): Line[] {
    const placed = this.#placed.slice(this.#indexAt(from), this.#indexAt(to - 1) + 1);
    const lines = runsOf(placed, ({ line }) => line).map((run): Line => {
      const [{ line, first, start }] = run;
      const spans = run.map(({ span, start }) => ({
        ...span,
        text: span.text.slice(Math.max(0, from - start), to - start),
      }));
      return { ...line, spans, lead: first && start >= from ? line.lead : '' };
    });
    const shows = ({ spans }: Line): boolean => textOf(spans).trim() !== '';
    return lines.slice(Math.max(0, lines.findIndex(shows)), lines.findLastIndex(shows) + 1);
  }

  /** The places to cut, best first: paragraph, line, space, grapheme, and at worst a code point. */
  cuts(from: number, reach: number): number[] {
    const stretch = this.text.slice(from, reach + 2);
    const room = reach - from;
    const atBlanks = [
      stretch.lastIndexOf('\n\n', room),
      stretch.lastIndexOf('\n', room),
      stretch.lastIndexOf(' ', room - 1) + 1,
    ];
    const grapheme = new Intl.Segmenter().segment(stretch).containing(room)?.index ?? 0;
    const codePoint = (stretch.codePointAt(room - 1) ?? 0) > 0xffff ? room - 1 : room;
    const cuts = [...atBlanks.filter((at) => at >= room * LEAST_FILL), grapheme, codePoint].map((at) =>
      this.#outsideLink(from + at, from),
    );
    return cuts.filter((at) => at > from);
  }

  #outsideLink(at: number, from: number): number {
    const { span, start } = this.#placed[this.#indexAt(at)] as Placed;
    const end = start + span.text.length;
    if (!span.href || at >= end || at <= start) return at;
    return start > from ? start : end;
  }

  #indexAt(offset: number): number {
    let low = 0;
    for (let high = this.#placed.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((this.#placed[middle] as Placed).start <= offset) low = middle;
      else high = middle;
    }
    return low;
  }
}
