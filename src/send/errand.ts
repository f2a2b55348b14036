import { setTimeout as sleep } from 'node:timers/promises';
import { digest, type Run, type Settings } from '../core/index.js';
import { type Ledger, type Sql, sharedLedger } from '../ledger/index.js';
import { batched } from '../system/index.js';
import { type Decision, decide } from './decide.js';
import type { Message } from './message.js';
import type { Part, Post } from './provider.js';
import { messageIds, relatedRecords, type SendRecord } from './records.js';
import type { Room } from './rooms.js';

/** One message on its way to several rooms. */
export interface Errand {
  run: Run;
  ledger: Ledger;
  limits: Settings['send'];
  message: Message;
  /** The user's key, as the ledger stores it. */
  key?: string;
  /** Runs under the ledger's write lock, in one commit with whatever the other rooms write at that moment. */
  write<Result>(work: (sql: Sql, now: number) => Promise<Result>): Promise<Result>;
}

const POLL_MS = 25;

export async function errandOf(run: Run, message: Message, key: string | undefined): Promise<Errand> {
  const ledger = await sharedLedger(run);
  const write = batched((works: ((sql: Sql, now: number) => Promise<unknown>)[]) =>
    ledger.transaction(async (sql) => {
      const [now, results] = [await sql.now(), [] as unknown[]];
      for (const work of works) results.push(await work(sql, now));
      return results;
    }),
  ) as Errand['write'];
  return {
    run,
    ledger,
    write,
    message,
    limits: (await run.settings()).send,
    key: key === undefined ? undefined : `key:${digest(key.normalize('NFC'))}`,
  };
}

export async function decideNow(
  { limits, message, key }: Errand,
  room: Room,
  sql: Sql,
  now: number,
): Promise<Decision> {
  const records = await relatedRecords(sql, room.id, message.digest, key, now);
  return decide(records, { content: message.digest, key, windowMs: limits.window_hours * 3_600_000, now });
}

/** What to do for this room. If another run is sending the same, it waits for that one's result. */
export async function decideFor(errand: Errand, room: Room): Promise<Decision> {
  const { ledger, limits } = errand;
  const deadline = performance.now() + limits.max_wait_seconds * 1000;
  for (;;) {
    const decision = await decideNow(errand, room, ledger, await ledger.now());
    if (decision.kind !== 'in flight' || performance.now() >= deadline) return decision;
    await sleep(POLL_MS);
  }
}

/** The part that is next for this record. `composed` serves where no split was stored. */
export function nextPost({ message, limits }: Errand, record: SendRecord, composed: readonly Part[]): Post {
  const index = messageIds(record).length;
  const part = (record.parts ? JSON.parse(record.parts) : composed)[index] as Part;
  return {
    part,
    subject: message.subject,
    files: message.attachments.filter(({ name }) => part.files?.includes(name)),
    key: record.part_count > 1 ? `${record.id}-${index + 1}` : record.id,
    since: record.unsure_since ?? record.started_at,
    timeoutMs: limits.timeout_seconds * 1000,
  };
}
