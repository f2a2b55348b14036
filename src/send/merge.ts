import { insertRows, pagesOf, type SharedLedger, type Sql } from '../ledger/index.js';
import { messageIds, type SendRecord } from './records.js';

/** Adds this home's sends to a server's ledger, and counts those that it lacked. Nothing becomes sendable that was not. */
export async function mergeSends(local: Sql, server: SharedLedger, write: boolean): Promise<number> {
  let changed = 0;
  for await (const page of pagesOf<SendRecord>(local, 'sends', 'id')) {
    const merge = async (sql: Sql): Promise<void> => {
      const marks = (from: number): string[] => page.map((_, index) => `$${from * page.length + index + 1}`);
      const pairs = marks(1).map((room, index) => `(${room}, $${2 * page.length + index + 1})`);
      const stored = await sql.query<SendRecord>(
        `select * from sends where id in (${marks(0)}) union select * from sends where (room, key) in (values ${pairs})`,
        (['id', 'room', 'key'] as const).flatMap((column) => page.map((record) => record[column])),
      );
      const byId = new Map(stored.map((record) => [record.id, record]));
      const byKey = new Map(stored.map((record) => [`${record.room} ${record.key}`, record]));
      const changes = page.map((mine) => merged(mine, byId.get(mine.id), byKey.get(`${mine.room} ${mine.key}`)));
      changed += changes.filter((rows) => rows.length > 0).length;
      // A record gives up its key before another takes it.
      if (write)
        for (const turn of [0, 1])
          await insertRows(
            sql,
            'sends',
            changes.flatMap((rows) => rows[turn] ?? []),
            'id',
          );
    };
    await (write ? server.transaction(merge) : merge(server));
  }
  return changed;
}

/** The rows to store for one local record, given the server's record of that id and its record under that key. */
function merged(mine: SendRecord, same: SendRecord | undefined, rival: SendRecord | undefined): SendRecord[] {
  if (same) return progressOf(mine) > progressOf(same) ? [{ ...mine, key: same.key }] : [];
  if (!rival) return [mine];
  // Both are kept, and the one that says more strongly "do not send" has the key.
  const [stronger, weaker] = weightOf(mine) > weightOf(rival) ? [mine, rival] : [rival, mine];
  // Without `unsure_since` nothing is resent: a service's own key covers only one of the two.
  const settled = (record: SendRecord): SendRecord => ({ ...record, unsure_since: null });
  const aside = { ...settled(weaker), key: `${weaker.key}:${weaker.id}` };
  return [aside, weightOf(weaker) > 0 ? settled(stronger) : stronger];
}

const RANKS = { failed: 0, sending: 1, unknown: 1, sent: 2 };

/** Of two states of one delivery, the one with more parts arrived is the later. */
function progressOf(record: SendRecord): number {
  return messageIds(record).length * 3 + RANKS[record.state];
}

function weightOf(record: SendRecord): number {
  const parts = messageIds(record).length;
  return RANKS[record.state] + parts / (parts + 1);
}
