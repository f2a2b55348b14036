import { MIB } from '../../core/index.js';

export const MAX_DEPTH = 8;
const MAX_MEMBERS = 200_000;
/** The most that is unpacked into memory at once: a zip, gzip or PDF inside a container has to be whole. */
export const MAX_HELD = 100 * MIB;

/** What one file may still cost, counted over everything nested in it. */
export class Allowance {
  members = MAX_MEMBERS;
  held = 0;
  #bytes: number;
  readonly #total: number;

  constructor(fileSize: number) {
    this.#total = Math.min(Math.max(256 * MIB, 200 * fileSize), 2048 * MIB);
    this.#bytes = this.#total;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get isSpent(): boolean {
    return this.#bytes < 0 || this.members < 0;
  }

  spend(bytes: number, members: number = 0): void {
    this.#bytes -= bytes;
    this.members -= members;
    if (this.#bytes < 0) throw new Error(`it expands to more than ${Math.round(this.#total / MIB)} MiB`);
    if (this.members < 0) throw new Error('it holds too many files');
  }
}
