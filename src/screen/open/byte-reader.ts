import { type Content, chunksOf } from './text.js';

/** Reads a stream in lengths of the caller's choosing. If it fails, that is thrown once what did arrive is taken. */
export class ByteReader {
  position = 0;
  #ahead: Buffer = Buffer.alloc(0);
  #failure: unknown;
  readonly #chunks: AsyncGenerator<Buffer>;

  constructor(content: Content) {
    this.#chunks = chunksOf(content);
  }

  /** The next bytes, left in place. There are fewer than asked for only at the end. */
  async peek(length: number): Promise<Buffer> {
    try {
      while (this.#ahead.length < length) {
        const { done, value } = await this.#chunks.next();
        if (done) break;
        this.#ahead = this.#ahead.length > 0 ? Buffer.concat([this.#ahead, value]) : value;
      }
    } catch (error) {
      this.#failure = error;
    }
    if (this.#failure && this.#ahead.length === 0) throw this.#failure;
    return this.#ahead.subarray(0, length);
  }

  async *take(length: number = Infinity): AsyncGenerator<Buffer> {
    const end = this.position + length;
    while (this.position < end && (await this.peek(1)).length > 0) {
      const chunk = this.#ahead.subarray(0, Math.min(end - this.position, this.#ahead.length));
      this.#ahead = this.#ahead.subarray(chunk.length);
      this.position += chunk.length;
      yield chunk;
    }
  }

  /** Moves on to a position, and says whether the stream reaches it. */
  async skipTo(position: number): Promise<boolean> {
    for await (const _ of this.take(position - this.position));
    return this.position >= position;
  }
}
