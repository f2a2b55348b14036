import { setTimeout as sleep } from 'node:timers/promises';
import { type HttpReply, NoReply, ReplyTooLarge } from './http.js';

export interface Patience {
  /** For rate limits, over one call. */
  maxWaitMs: number;
  /** Whether the call can safely be made twice, and so again after a lost reply or a 5xx. */
  repeatable: boolean;
  /** For a service that has other ways than a 429 to ask for a pause. */
  isLimit?(reply: HttpReply): boolean;
  /** Counts the calls given up since a service last replied, so that a thousand more do not each wait for it. */
  silence?: { calls: number };
}

const MOST_REPEATS = 3;
const MOST_UNANSWERED = 3;

/** Whether the server may have acted on a call although it did not say so. */
export function mayHaveApplied(reply: HttpReply | NoReply): boolean {
  return reply instanceof NoReply ? reply.connected : reply.status >= 500 || reply.status === 408;
}

/** Makes a call to a service's API, waiting out its rate limits. Gives the last reply, or throws `NoReply`. */
export async function patiently(
  attempt: () => Promise<HttpReply>,
  { maxWaitMs, repeatable, isLimit, silence = { calls: 0 } }: Patience,
): Promise<HttpReply> {
  if (silence.calls >= MOST_UNANSWERED) throw new NoReply('it has stopped answering', false);
  const deadline = performance.now() + maxWaitMs;
  for (let repeats = 0, waits = 0; ; ) {
    const reply = await attempt().catch((error) => (error instanceof NoReply ? error : Promise.reject(error)));
    if (!(reply instanceof NoReply)) silence.calls = 0;
    if (reply instanceof ReplyTooLarge) throw reply;
    if (!(reply instanceof NoReply) && (reply.status === 429 || isLimit?.(reply))) {
      const pauseMs = pauseAfter(reply, waits++);
      if (performance.now() + pauseMs > deadline) return reply;
      await sleep(pauseMs);
    } else if (repeatable && mayHaveApplied(reply) && repeats < MOST_REPEATS) await sleep(100 * 3 ** repeats++);
    else if (reply instanceof NoReply) {
      // One that had a single try may only have met a hiccup.
      if (repeatable) silence.calls++;
      throw repeats > 0 ? new NoReply(reply.message, true) : reply;
    } else return reply;
  }
}

/** The pause that a reply asks for. A date is by the server's clock, which this machine's need not agree with. */
export function retryAfterMs({ headers: { 'retry-after': told = '', date = '' } }: HttpReply): number | undefined {
  const waitMs = /^[\d.]+$/.test(told) ? Number(told) * 1000 : Date.parse(told) - (Date.parse(date) || Date.now());
  return Number.isFinite(waitMs) ? waitMs : undefined;
}

function pauseAfter(reply: HttpReply, waits: number): number {
  const toldMs = retryAfterMs(reply);
  return (toldMs === undefined ? 1000 * 2 ** waits : Math.max(toldMs, 50 * 2 ** waits)) * (1 + Math.random() / 4);
}
