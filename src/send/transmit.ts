import { setTimeout as sleep } from 'node:timers/promises';
import { type Channel, NotSent, type Post, type Posted, RateLimited } from './provider.js';

/** How one part ended. `found` says that the room itself showed it. */
export type Fate = { state: 'sent'; posted: Posted; found?: boolean } | { state: 'failed' | 'unknown'; error: unknown };

export interface Patience {
  maxWaitMs: number;
  /** How long ago the first attempt that may have arrived began. Undefined if there was none. */
  unsureForMs?: number;
  /** Whether the delivery is still this run's. After a stall another run, or a person, may have settled it. */
  isStillMine(): Promise<boolean>;
}

const FIRST_PAUSE_MS = 1000;
/** A server that says "retry at once" for ever must not be flooded. */
const SHORTEST_PAUSE_MS = 100;
const MOST_RESENDS = 2;
/** A resend must arrive while the service still remembers its key. */
const TRAVEL_MS = 10_000;

export function mayResend({ can }: Channel, unsureForMs: number, byLaterRun: boolean): boolean {
  if (byLaterRun && can.resendInSameRunOnly) return false;
  return unsureForMs >= 0 && unsureForMs + TRAVEL_MS < can.resendWithinMs;
}

/**
 * Posts one part, waiting out rate limits. Once an attempt may have arrived, it is settled only by finding the message,
 * or by posting again while the service rules out a duplicate. A refusal after that settles nothing.
 */
export async function transmit(
  channel: Channel,
  post: Post,
  { maxWaitMs, unsureForMs, isStillMine }: Patience,
): Promise<Fate> {
  const deadline = performance.now() + maxWaitMs;
  // By the wall clock, which runs on while this machine sleeps, as the service's does.
  let unsureSince = unsureForMs === undefined ? undefined : Date.now() - unsureForMs;
  let lost: unknown = new Error('an earlier attempt got no answer');
  for (let refusals = 0, resends = 0; ; ) {
    if (unsureSince !== undefined) {
      const posted = await channel.find?.(post).catch(() => undefined);
      if (posted) return { state: 'sent', posted, found: true };
      if (resends > MOST_RESENDS || !mayResend(channel, Date.now() - unsureSince, unsureForMs !== undefined))
        return { state: 'unknown', error: lost };
    }
    const began = Date.now();
    try {
      if (!(await isStillMine())) throw new NotSent('this run stalled before it could send');
      return { state: 'sent', posted: await channel.post(post) };
    } catch (error) {
      if (!(error instanceof NotSent)) {
        lost = error;
        unsureSince ??= began;
        resends++;
        // A service that is still working on the first request may not yet know the key, or show the message.
        if (channel.find || channel.can.resendWithinMs > 0) await sleep(SHORTEST_PAUSE_MS * 3 ** resends);
        continue;
      }
      const pauseMs =
        error instanceof RateLimited
          ? Math.max(error.waitMs ?? FIRST_PAUSE_MS * 2 ** refusals++, SHORTEST_PAUSE_MS)
          : Number.POSITIVE_INFINITY;
      if (performance.now() + pauseMs > deadline)
        return unsureSince === undefined ? { state: 'failed', error } : { state: 'unknown', error: lost };
      await sleep(pauseMs);
    }
  }
}
