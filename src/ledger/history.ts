import type { Item } from '../api/index.js';
import { newId, type Run } from '../core/index.js';
import type { Sql } from './sql.js';

const KEPT_MS = 90 * 86_400_000;

/** An id that sorts by time, as the files named after it then do. */
export function timeOrderedId(now: number): string {
  return `${now.toString(36)}${newId(4)}`;
}

/** Adds what a run attempted to the history that `ledger list` shows. Call it inside a transaction of the local ledger. */
export async function addHistory(sql: Sql, run: Run, items: readonly Item[]): Promise<void> {
  const now = Date.now();
  for (const item of run.secrets.value(items)) {
    await sql.query(
      'insert into history (id, at, run_id, command, target, status, item) values ($1, $2, $3, $4, $5, $6, $7)',
      [timeOrderedId(now), now, run.id, run.command, item.target ?? '', item.status, JSON.stringify(item)],
    );
  }
  await sql.query('delete from history where at < $1', [now - KEPT_MS]);
}
