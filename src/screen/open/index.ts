import { kindOf } from './kind.js';
import { plainTexts } from './text.js';
import type { Piece } from './windows.js';

/**
 * Every piece of text in a file in which a secret could stand, going by its content and never its name.
 * When the file cannot be read to the end, it gives what it could and then throws the reason.
 */
export async function* textsOf(bytes: Uint8Array): AsyncIterable<Piece> {
  const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  yield* kindOf(content) ? (await import('./walk.js')).walk(content) : plainTexts(content);
}
