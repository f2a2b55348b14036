import { hostname } from 'node:os';
import { errorCode, newId } from '../core/index.js';
import type { Sql } from '../ledger/index.js';

/** A row of the ledger's `sends` table. */
export interface SendRecord {
  id: string;
  key: string;
  content: string;
  room_name: string;
  state: 'sending' | 'sent' | 'failed' | 'unknown';
  host: string;
  pid: number;
  started_at: number;
  deadline: number;
  message_id: string | null;
  confirmed: 'read_back' | 'accepted' | null;
  detail: string | null;
}

export interface Claim {
  room: string;
  roomName: string;
  provider: string;
  key: string;
  content: string;
  runId: string;
  deadline: number;
}

type Settlement = Pick<SendRecord, 'state'> & Partial<Pick<SendRecord, 'message_id' | 'confirmed' | 'detail'>>;

/** A room's records of this content, and its record under this key, oldest first. */
export async function relatedRecords(
  sql: Sql,
  room: string,
  content: string,
  key: string | undefined,
): Promise<SendRecord[]> {
  const records = await sql.query<SendRecord>(
    `select * from sends where room = $1 and content = $2
     union select * from sends where room = $1 and key = $3 order by started_at`,
    [room, content, key ?? ''],
  );
  return records.map(judged);
}

export async function findRecord(sql: Sql, id: string): Promise<SendRecord | undefined> {
  return (await sql.query<SendRecord>('select * from sends where id = $1', [id])).map(judged)[0];
}

/** Records that this process is about to send, and gives the delivery's id. A retry keeps the id that it had. */
export async function claim(
  sql: Sql,
  { room, roomName, provider, key, content, runId, deadline }: Claim,
): Promise<string> {
  const now = Date.now();
  // The time in front makes ids, and the outbox files named after them, sort in order.
  const id = `${now.toString(36)}${newId(3)}`;
  const [row] = await sql.query<{ id: string }>(
    `insert into sends (id, room, key, content, room_name, provider, state, run_id, host, pid, started_at, deadline)
     values ($1, $2, $3, $4, $5, $6, 'sending', $7, $8, $9, $10, $11)
     on conflict (room, key) do update set content = $4, room_name = $5, state = 'sending', run_id = $7, host = $8,
       pid = $9, started_at = $10, deadline = $11, settled_at = null, detail = null, resolved_by = null
     returning id`,
    [id, room, key, content, roomName, provider, runId, hostname(), process.pid, now, deadline],
  );
  return (row as { id: string }).id;
}

export async function settle(
  sql: Sql,
  id: string,
  { state, message_id, confirmed, detail }: Settlement,
  resolvedBy?: string,
): Promise<void> {
  await sql.query(
    'update sends set state = $2, message_id = $3, confirmed = $4, detail = $5, resolved_by = $6, settled_at = $7 where id = $1',
    [id, state, message_id ?? null, confirmed ?? null, detail ?? null, resolvedBy ?? null, Date.now()],
  );
}

/** A send whose process is gone will never be settled by it. */
function judged(record: SendRecord): SendRecord {
  const abandoned =
    record.state === 'sending' &&
    (Date.now() > record.deadline || (record.host === hostname() && !isAlive(record.pid)));
  return abandoned ? { ...record, state: 'unknown', detail: 'the run was stopped while sending' } : record;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
