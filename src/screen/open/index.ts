import { kindOf } from './kind.js';
import { composed, plainTexts } from './text.js';
import type { Piece } from './windows.js';

export { composed, type Piece };

/**
 * Every piece of text in a file in which a secret could stand, going by its content and never its name.
 * When the file cannot be read to the end, it gives what it could and then throws the reason.
 */
export function textsOf(bytes: Uint8Array): Piece[] | AsyncIterable<Piece> {
  const content = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return kindOf(content) ? inContainer(content) : plainTexts(content);
}

async function* inContainer(bytes: Buffer): AsyncGenerator<Piece> {
  yield* (await import('./walk.js')).walk(bytes);
}
