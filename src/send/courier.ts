import type { SendItem } from '../api/index.js';
import { errorText } from '../core/index.js';
import { timeOrderedId } from '../ledger/index.js';
import type { Decision } from './decide.js';
import { decideFor, decideNow, type Errand, nextPost } from './errand.js';
import { itemOf, settledItem } from './items.js';
import { recordLost, sentMeanwhile, takenOver } from './problems.js';
import type { Part, Post, Posted } from './provider.js';
import { findRecord, messageIds, type SendRecord, saveRecord, thisHost } from './records.js';
import type { Room } from './rooms.js';
import { type Fate, transmit } from './transmit.js';

/** What the plan decided for one room. */
export interface Order {
  room: Room;
  parts: Part[];
  /** The earlier send that a person approved going ahead despite. */
  despite?: SendRecord;
  /** Set when the room only has to be recorded as showing a part whose reply was lost. */
  found?: { delivery: string; key: string; posted: Posted };
}

/** Either every part has been posted, or the item is already settled. */
export type Attempt =
  { record: SendRecord; posts: { post: Post; posted: Posted; found?: boolean }[] } | { item: SendItem };

/** Allows for a busy machine, and for a part that takes several requests, before another run takes a send for abandoned. */
const DEADLINE_SLACK_MS = 30_000;
const REQUESTS_PER_PART = 8;

/** Claims the delivery, and posts its missing parts in order. Each is recorded before its request and after it. */
export async function attempt(errand: Errand, order: Order): Promise<Attempt> {
  const { run, limits } = errand;
  const { room } = order;
  const claimed = await claim(errand, order);
  if ('kind' in claimed) return { item: settledItem(run, room.name, claimed) };

  let { record, unsureForMs } = claimed;
  const posts = [];
  while (record.state === 'sending') {
    const post = nextPost(errand, record, order.parts);
    const fate: Fate =
      order.found?.key === post.key
        ? { state: 'sent', posted: order.found.posted, found: true }
        : await transmit(room, post, {
            maxWaitMs: limits.max_wait_seconds * 1000,
            unsureForMs,
            isStillMine: () => isInTime(errand, record),
          });
    unsureForMs = undefined;
    if (fate.state === 'sent') posts.push({ post, ...fate });
    record = await advance(errand, record, (now) => afterPart(errand, record, fate, now));
  }
  return record.state === 'sent' ? { record, posts } : { item: itemOf(run, record) };
}

/** Reads the parts back where the room allows it. One that was accepted and is then not there is `unknown`. */
export async function confirm(errand: Errand, room: Room, result: Attempt): Promise<SendItem> {
  if ('item' in result) return result.item;
  let { record } = result;
  const answers = await Promise.all(
    result.posts.map(({ post, posted, found }) => found ?? room.readBack?.(post, posted).catch(() => undefined)),
  );
  if (answers.includes(false) && record.part_count === 1) {
    // With no `unsure_since` nothing is ever resent for it: the service has taken it once already.
    const detail = 'it took the message, but does not show it';
    record = await advance(errand, record, () => ({ state: 'unknown', message_ids: '[]', confirmed: null, detail }));
  } else if (answers.includes(false)) {
    record = await advance(errand, record, () => ({ detail: 'it took every part, but does not show them all' }));
  } else if (answers.every(Boolean))
    record = await advance(errand, record, () => ({ confirmed: 'read_back' })).catch(() => record);
  const item = itemOf(errand.run, record);
  return { ...item, summary: (item.status === 'done' && result.posts[0]?.posted.summary) || item.summary };
}

/** Decided again under the write lock: of runs that race, only one still finds the way clear. */
async function claim(
  errand: Errand,
  order: Order,
): Promise<{ record: SendRecord; unsureForMs?: number } | Exclude<Decision, { kind: 'send' }>> {
  const { room, despite } = order;
  const isClear = (decision: Decision): boolean =>
    decision.kind === 'send'
      ? !decision.despite || decision.despite.id === despite?.id
      : decision.kind === 'unknown' && decision.record.unsure_since !== null;
  for (;;) {
    const claimed = await errand.write(async (sql, now) => {
      const decision = await decideNow(errand, room, sql, now);
      if (!isClear(decision)) return undefined;
      const record = claimedRecord(errand, order, decision, now);
      await saveRecord(sql, record);
      return { record, unsureForMs: decision.kind === 'send' ? undefined : now - (record.unsure_since as number) };
    });
    if (claimed) return claimed;
    const decision = await decideFor(errand, room);
    if (isClear(decision)) continue;
    if (decision.kind === 'send') throw sentMeanwhile(room.name);
    return decision;
  }
}

function claimedRecord(errand: Errand, { room, parts }: Order, decision: Decision, now: number): SendRecord {
  const mine = {
    state: 'sending',
    room_name: room.name,
    run_id: errand.run.id,
    host: thisHost(),
    pid: process.pid,
    deadline: deadlineFrom(errand, now),
  } as const;
  if (decision.kind !== 'send') return { ...decision.record, ...mine };
  const { resumes, key } = decision;
  const fresh = { ...mine, started_at: now, unsure_since: now, detail: null };
  if (resumes && messageIds(resumes).length > 0) return { ...resumes, ...fresh };
  return {
    id: resumes?.id ?? timeOrderedId(now),
    room: room.id,
    key,
    content: errand.message.digest,
    provider: room.provider,
    part_count: parts.length,
    parts: parts.length > 1 ? JSON.stringify(parts) : null,
    message_ids: '[]',
    confirmed: null,
    resolved_by: null,
    ...fresh,
  };
}

function afterPart(errand: Errand, record: SendRecord, fate: Fate, now: number): Partial<SendRecord> {
  const { secrets } = errand.run;
  if (fate.state !== 'sent') {
    return {
      state: fate.state,
      detail: record.detail ?? secrets.text(errorText(fate.error)),
      unsure_since: fate.state === 'failed' ? null : record.unsure_since,
    };
  }
  const ids = [...messageIds(record), fate.posted.id === undefined ? null : secrets.text(String(fate.posted.id))];
  const arrived = { message_ids: JSON.stringify(ids), detail: null };
  if (ids.length < record.part_count) return { ...arrived, unsure_since: now, deadline: deadlineFrom(errand, now) };
  return {
    ...arrived,
    state: 'sent',
    parts: null,
    unsure_since: null,
    confirmed: 'accepted',
    detail: fate.posted.shortfall ? secrets.text(fate.posted.shortfall) : null,
  };
}

/** Once a request is out, a ledger that fails must not make the item read as "not sent". */
async function advance(
  errand: Errand,
  record: SendRecord,
  changes: (now: number) => Partial<SendRecord>,
): Promise<SendRecord> {
  const advanced = await errand
    .write(async (sql, now) => {
      // This run may have stalled past its deadline, and another have carried on in its place. If only a person has
      // said "not sent" meanwhile, they looked too early, and what this run saw stands.
      const stored = await findRecord(sql, record.id);
      if (
        stored?.deadline !== record.deadline ||
        stored.pid !== record.pid ||
        stored.message_ids !== record.message_ids
      )
        return undefined;
      const next = { ...record, ...changes(now) };
      await saveRecord(sql, next);
      return next;
    })
    .catch((error) => Promise.reject(recordLost(record.room_name, record.id, error)));
  if (!advanced) throw takenOver(record.room_name);
  return advanced;
}

function isInTime({ ledger }: Errand, { deadline }: SendRecord): Promise<boolean> {
  return ledger.now().then(
    (now) => now < deadline - DEADLINE_SLACK_MS / 2,
    () => false,
  );
}

function deadlineFrom({ limits }: Errand, now: number): number {
  return Math.round(
    now + (limits.timeout_seconds * REQUESTS_PER_PART + limits.max_wait_seconds) * 1000 + DEADLINE_SLACK_MS,
  );
}
