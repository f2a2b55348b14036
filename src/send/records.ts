import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { errorCode } from '../core/index.js';
import type { Sql } from '../ledger/index.js';

/** A row of the ledger's `sends` table, which says what its columns mean. */
export interface SendRecord {
  id: string;
  room: string;
  key: string;
  content: string;
  room_name: string;
  provider: string;
  state: 'sending' | 'sent' | 'failed' | 'unknown';
  part_count: number;
  parts: string | null;
  message_ids: string;
  run_id: string;
  host: string;
  pid: number;
  started_at: number;
  deadline: number;
  unsure_since: number | null;
  confirmed: 'read_back' | 'accepted' | null;
  detail: string | null;
  resolved_by: string | null;
}

/** A step of the clock that is no longer than this costs no more than a short wait. */
const CLOCK_SLACK_MS = 5 * 60_000;

/** The service's id for each part that has arrived, or null where it gave none. */
export function messageIds({ message_ids }: Pick<SendRecord, 'message_ids'>): (string | null)[] {
  return JSON.parse(message_ids);
}

/** A room's records of this content, and its record under this key, oldest first. */
export async function relatedRecords(
  sql: Sql,
  room: string,
  content: string,
  key: string | undefined,
  now: number,
): Promise<SendRecord[]> {
  const records = await sql.query<SendRecord>(
    `select * from sends where room = $1 and content = $2
     union select * from sends where room = $1 and key = $3 order by started_at`,
    [room, content, key ?? ''],
  );
  const isAhead = (record: SendRecord): number => Number(isBeforeSetBack(record, now));
  return records.sort((a, b) => isAhead(b) - isAhead(a)).map((record) => judged(record, now));
}

export async function findRecord(sql: Sql, id: string): Promise<SendRecord | undefined> {
  const [record] = await sql.query<SendRecord>('select * from sends where id = $1', [id]);
  return record && judged(record, await sql.now());
}

export async function saveRecord(sql: Sql, record: SendRecord): Promise<void> {
  const columns = Object.keys(record);
  await sql.query(
    `insert into sends (${columns.join(', ')}) values (${columns.map((_, index) => `$${index + 1}`).join(', ')})
     on conflict (id) do update set ${columns.map((column) => `${column} = excluded.${column}`).join(', ')}`,
    Object.values(record),
  );
}

/** A send whose process is gone will never be settled by it. */
export function judged(record: SendRecord, now: number): SendRecord {
  if (record.state !== 'sending') return record;
  const abandoned =
    now > record.deadline || isBeforeSetBack(record, now) || (record.host === thisHost() && !isAlive(record.pid));
  return abandoned ? { ...record, state: 'unknown', detail: 'the run was stopped while sending' } : record;
}

/** A record that is dated in the future was made before the clock was put back, so its times say nothing. */
export function isBeforeSetBack({ started_at }: SendRecord, now: number): boolean {
  return started_at > now + CLOCK_SLACK_MS;
}

/** Where a process id means what it means here. Containers may share a host name, but not their processes. */
export function thisHost(): string {
  try {
    return `${hostname()} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
