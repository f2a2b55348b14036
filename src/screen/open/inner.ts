import type { Allowance } from './limits.js';
import type { Content } from './text.js';

/** Something found in a container: text, bytes to search as they are, or a file that may be a container itself. */
export type Inner = { name?: string } & (
  | { text: Iterable<string> | AsyncIterable<string> }
  | { raw: Content }
  | { file: Content; size?: number }
);

/** Lists what one kind of container holds. Each entry is used up before the next is asked for. */
export type Reader = (bytes: Buffer, allowance: Allowance) => AsyncIterable<Inner>;
