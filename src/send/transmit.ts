import { setTimeout as sleep } from 'node:timers/promises';
import { type Channel, type Post, type Posted, RateLimited } from './provider.js';

const FIRST_PAUSE_MS = 1000;
/** A server that says "retry at once" for ever must not be flooded. */
const SHORTEST_PAUSE_MS = 100;

/** Posts, waiting out rate limits for up to `maxWaitMs` in all. Nothing else is ever tried again. */
export async function transmit(channel: Channel, post: Post, maxWaitMs: number): Promise<Posted> {
  const deadline = performance.now() + maxWaitMs;
  for (let refusals = 0; ; refusals++) {
    try {
      return await channel.post(post);
    } catch (error) {
      if (!(error instanceof RateLimited)) throw error;
      const pauseMs = Math.max(error.waitMs ?? FIRST_PAUSE_MS * 2 ** refusals, SHORTEST_PAUSE_MS);
      if (performance.now() + pauseMs > deadline) throw error;
      await sleep(pauseMs);
    }
  }
}
