import { MIB } from '../../core/index.js';

/** Text in which a secret could stand. Pieces may overlap, so one value can turn up in two of them. */
export interface Piece {
  text: string;
  firstLine: number;
  /** The archive member or page that it came from. */
  part?: string;
}

// Where to cut, best first: a line end, a space, anything else that no token holds.
const BREAKS = [/\n/, /[ \t\r]/, /["'<>,;(){}[\]]/, /[^\w+/=.~:@%\0-]/];

export function countLines(text: string, from: number, to: number): number {
  const span = text.slice(from, to);
  let lines = 0;
  for (let at = span.indexOf('\n'); at >= 0; at = span.indexOf('\n', at + 1)) lines++;
  return lines;
}

/** The best place to cut within `reach` characters before `limit`. */
function cutBefore(text: string, limit: number, reach: number): number {
  for (const pattern of BREAKS) {
    for (let at = limit; at > limit - reach; at--) if (pattern.test(text.charAt(at - 1))) return at;
  }
  return limit;
}

/** Gathers text as it arrives and hands it on in overlapping windows, so that none of it is held for long. */
export class Windows {
  #text = '';
  #line = 1;
  readonly #size: number;
  readonly #overlap: number;

  /** `size` must be at least eight times `overlap`. */
  constructor(size: number = MIB / 4, overlap: number = 16 * 1024) {
    this.#size = size;
    this.#overlap = overlap;
  }

  *add(more: string): Generator<Piece> {
    this.#text += more;
    while (this.#text.length > this.#size) {
      const text = this.#text;
      const end = this.#endOf(text);
      yield { text: text.slice(0, end), firstLine: this.#line };
      const next = cutBefore(text, end - this.#overlap, 2 * this.#overlap);
      this.#line += countLines(text, 0, next);
      this.#text = text.slice(next);
    }
  }

  rest(): Piece {
    return { text: this.#text, firstLine: this.#line };
  }

  /** Half a PEM key would be reported as a key of its own, so a window ends before one that it cannot finish. */
  #endOf(text: string): number {
    const end = cutBefore(text, this.#size, 2 * this.#overlap);
    const tail = text.slice(end - this.#overlap, end);
    const begin = tail.lastIndexOf('-----BEGIN ');
    return begin < 0 || tail.includes('-----END ', begin) ? end : end - tail.length + begin;
  }
}
