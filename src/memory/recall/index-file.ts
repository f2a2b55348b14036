// The index is one file of 32-bit numbers, replaced whole. A search reads its tables and one bucket for each term.
//
//   header     FORMAT, the file's size, the four counts below, and a checksum each for the next three parts
//   summary    JSON
//   tables     for each note its stamp and where its path ends; for each passage its note, lines, length and folder
//   paths      each ended by a zero byte
//   directory  for each bucket its start, its size and its checksum
//   buckets    for each term its hash, the number of its postings, and those: a passage above eight bits of count
import { checksumOf } from './hash.js';

/** Raise it when the layout or the terms change. An index in another format is built anew. */
export const FORMAT = 0x77620004;
export const HEADER_SIZE = 10;
export const PASSAGE_SIZE = 5;

export interface Summary {
  basis: string;
  watched: [path: string, stamp: number][];
  /** What is not searched, and why. */
  skipped: [path: string, reason: string][];
  /** The lines that hold a secret, by note. */
  hidden: Record<number, number[]>;
  /** How many notes are still to be read. */
  waiting: number;
  averageLength: number;
  /** How many passages each folder has, by its hash. */
  folders: Record<number, number>;
}

/** What a search reads: an index, or one with the notes that have changed since. */
export type Searchable = Omit<Index, 'bucket' | 'bucketCount' | 'paths' | 'allPaths'>;

export class DamagedIndex extends Error {}

/** Fills `into` from that byte on, and says how many bytes there were. */
export type Source = (into: Uint8Array, position: number) => number;

export class Index {
  readonly summary: Summary;
  readonly noteCount: number;
  readonly passageCount: number;
  readonly bucketCount: number;
  /** Two numbers a note. */
  readonly notes: Int32Array;
  /** `PASSAGE_SIZE` numbers a passage. */
  readonly passages: Int32Array;
  readonly #source: Source;
  readonly #size: number;
  readonly #pathsAt: number;
  readonly #pathsChecksum: number;
  readonly #directoryAt: number;

  constructor(source: Source, bytes: number) {
    this.#source = source;
    this.#size = bytes / 4;
    const header = this.#read(0, HEADER_SIZE);
    const field = (at: number): number => header[at] as number;
    if (field(0) !== FORMAT || field(1) !== this.#size || field(9) !== checksumOf(header.subarray(0, 9)))
      throw new DamagedIndex();
    this.noteCount = field(3);
    this.passageCount = field(4);
    this.bucketCount = field(5);
    const summary = this.#read(HEADER_SIZE, field(2), field(6));
    this.summary = JSON.parse(Buffer.from(summary.buffer).toString());
    const tables = this.#read(HEADER_SIZE + field(2), this.noteCount * 2 + this.passageCount * PASSAGE_SIZE, field(7));
    this.notes = tables.subarray(0, this.noteCount * 2);
    this.passages = tables.subarray(this.noteCount * 2);
    this.#pathsAt = HEADER_SIZE + field(2) + tables.length;
    this.#pathsChecksum = field(8);
    this.#directoryAt = this.#pathsAt + Math.ceil((this.notes.at(-1) ?? 0) / 4);
  }

  allPaths(): string[] {
    const paths = this.#read(this.#pathsAt, this.#directoryAt - this.#pathsAt, this.#pathsChecksum);
    return Buffer.from(paths.buffer).toString().split('\0', this.noteCount);
  }

  /** Unchecked, but a damaged path does not lead to a file with the note's stamp. */
  paths(first: number, end: number): string[] {
    const from = this.notes[first * 2 - 1] ?? 0;
    const bytes = Buffer.allocUnsafe((this.notes[end * 2 - 1] ?? 0) - from);
    this.#source(bytes, this.#pathsAt * 4 + from);
    return bytes.toString().split('\0', end - first);
  }

  pathOf(note: number): string {
    return this.paths(note, note + 1)[0] ?? '';
  }

  bucket(number: number): Int32Array {
    const entry = this.#read(this.#directoryAt + number * 3, 3);
    return this.#read(entry[0] as number, entry[1] as number, entry[2]);
  }

  postings(hash: number): Int32Array {
    const bucket = this.bucket(hash % this.bucketCount);
    for (let at = 0; at < bucket.length; at += 2 + (bucket[at + 1] as number))
      if (bucket[at] === (hash | 0)) return bucket.subarray(at + 2, at + 2 + (bucket[at + 1] as number));
    return bucket.subarray(0, 0);
  }

  #read(start: number, size: number, checksum?: number): Int32Array {
    if (start < 0 || size < 0 || start + size > this.#size) throw new DamagedIndex();
    const numbers = new Int32Array(size);
    const whole = this.#source(new Uint8Array(numbers.buffer), start * 4) === size * 4;
    if (!whole || (checksum !== undefined && checksumOf(numbers) !== checksum)) throw new DamagedIndex();
    return numbers;
  }
}
