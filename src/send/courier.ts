import { setTimeout as sleep } from 'node:timers/promises';
import type { SendItem } from '../api/index.js';
import { digest, errorText, localTime, type Run, type Settings } from '../core/index.js';
import type { Ledger, Sql } from '../ledger/index.js';
import { type Decision, decide } from './decide.js';
import type { Message } from './message.js';
import { fateUnknown, keyTaken, notSent, recordLost, sentMeanwhile, stillInFlight } from './problems.js';
import { NotSent, type Post, type Posted } from './provider.js';
import { claim, relatedRecords, type SendRecord, settle } from './records.js';
import type { Room } from './rooms.js';
import { transmit } from './transmit.js';

/** One message on its way to several rooms. */
export interface Errand {
  run: Run;
  ledger: Ledger;
  limits: Settings['send'];
  message: Message;
  key?: string;
}

/** Either this run posted the message, or the item is already settled. */
export type Attempt = { post: Post; posted: Posted } | { item: SendItem };

const POLL_MS = 25;
/** Allows for a busy machine before another run takes a live send for abandoned. */
const DEADLINE_SLACK_MS = 30_000;

/** What to do for this room. If another run is sending the same, it waits for that one's result. */
export async function decideFor(errand: Errand, room: Room): Promise<Decision> {
  const deadline = performance.now() + errand.limits.max_wait_seconds * 1000;
  for (;;) {
    const decision = await decideNow(errand, errand.ledger, room);
    if (decision.kind !== 'in flight' || performance.now() >= deadline) return decision;
    await sleep(POLL_MS);
  }
}

/** The item for a room to which nothing is to be sent. */
export function itemFor({ run }: Errand, room: Room, { kind, record }: Exclude<Decision, { kind: 'send' }>): SendItem {
  const item = { target: room.name, delivery: record.id };
  if (kind === 'key taken') return { ...item, ...run.explain(keyTaken(room.name)) };
  if (kind === 'in flight') return { ...item, ...run.explain(stillInFlight(room.name)) };
  if (kind === 'unknown') return { ...item, ...run.explain(fateUnknown(room.name, record.id, record.detail ?? '')) };
  return {
    ...item,
    status: 'unchanged',
    id: record.message_id ?? undefined,
    confirmed: record.confirmed ?? undefined,
    sent_at: new Date(record.started_at).toISOString(),
    summary: `already sent at ${localTime(record.started_at)}, so not sent again`,
    next: 'A deliberate repeat takes a new --key.',
  };
}

/** Claims the delivery and posts it. `agreed` is the earlier send that a person approved going ahead despite. */
export async function attempt(errand: Errand, room: Room, agreed: SendRecord | undefined): Promise<Attempt> {
  const { run, ledger, limits, message } = errand;
  const timeoutMs = limits.timeout_seconds * 1000;
  const maxWaitMs = limits.max_wait_seconds * 1000;
  let delivery: string | undefined;
  for (;;) {
    // Decided again under the write lock: of runs that race, only one still finds the way clear.
    delivery = await ledger.transaction(async (sql) => {
      const now = await decideNow(errand, sql, room);
      if (now.kind !== 'send' || (now.despite && now.despite.id !== agreed?.id)) return undefined;
      const deadline = Date.now() + timeoutMs + maxWaitMs + DEADLINE_SLACK_MS;
      return claim(sql, {
        room: room.id,
        roomName: room.name,
        provider: room.provider,
        key: now.key,
        content: message.digest,
        runId: run.id,
        deadline,
      });
    });
    if (delivery) break;
    const decision = await decideFor(errand, room);
    if (decision.kind !== 'send') return { item: itemFor(errand, room, decision) };
    if (decision.despite && decision.despite.id !== agreed?.id) throw sentMeanwhile(room.name);
  }

  const post = { message, delivery, timeoutMs };
  try {
    return { post, posted: await transmit(room, post, maxWaitMs) };
  } catch (error) {
    const detail = run.secrets.text(errorText(error));
    const refused = error instanceof NotSent;
    await settleOrLose(errand, room, delivery, { state: refused ? 'failed' : 'unknown', detail });
    return {
      item: {
        delivery,
        ...run.explain(refused ? notSent(room.name, detail) : fateUnknown(room.name, delivery, detail)),
      },
    };
  }
}

/** Reads the message back where the room allows it, and records how the delivery ended. */
export async function confirm(errand: Errand, room: Room, post: Post, posted: Posted): Promise<SendItem> {
  const { delivery } = post;
  const found = await room.readBack?.(post, posted).catch(() => false);
  if (found === false) {
    const detail = 'it took the message, but reading it back did not find it';
    await settleOrLose(errand, room, delivery, { state: 'unknown', detail, message_id: posted.id });
    return { delivery, ...errand.run.explain(fateUnknown(room.name, delivery, detail)) };
  }
  const confirmed = found ? 'read_back' : 'accepted';
  await settleOrLose(errand, room, delivery, {
    state: 'sent',
    confirmed,
    message_id: posted.id && errand.run.secrets.text(posted.id),
  });
  const summary = posted.summary ?? (found ? 'sent, and read back' : 'sent, and accepted');
  return { status: 'done', confirmed, id: posted.id, delivery, sent_at: new Date().toISOString(), summary };
}

async function decideNow({ limits, message, key: userKey }: Errand, sql: Sql, room: Room): Promise<Decision> {
  const key = userKey === undefined ? undefined : `key:${digest(userKey.normalize('NFC'))}`;
  const records = await relatedRecords(sql, room.id, message.digest, key);
  const windowMs = limits.window_hours * 3_600_000;
  return decide(records, {
    content: message.digest,
    key,
    windowMs,
    now: Date.now(),
    ruleOutDuplicate: room.can.ruleOutDuplicate,
  });
}

/** Once the request is out, a ledger that fails must not make the item read as "not sent". */
async function settleOrLose(
  { ledger }: Errand,
  room: Room,
  delivery: string,
  settlement: Parameters<typeof settle>[2],
): Promise<void> {
  await settle(ledger, delivery, settlement).catch((error) => Promise.reject(recordLost(room.name, delivery, error)));
}
