import { type Sqlite, storeUnusable } from '../system/index.js';
import { LEDGER_FORMAT } from './migrations.js';
import type { Ledger, Param, Sql } from './sql.js';
import { takingTurns } from './turns.js';

// SQLite waits for a lock by blocking the thread. Two runs in one process must take turns, or the waiter would
// keep the holder from ever committing.
const inTurn = takingTurns();

export function sqliteLedger(store: Sqlite, path: string): Ledger {
  const sql: Sql = {
    now: async () => Date.now(),
    async query<Row>(text: string, params?: readonly Param[]): Promise<Row[]> {
      try {
        return store.query<Row>(text, params);
      } catch (error) {
        throw storeUnusable(path, LEDGER_FORMAT, error);
      }
    },
  };
  return {
    now: sql.now,
    query: (text, params) => inTurn(() => sql.query(text, params)),
    transaction: (work) =>
      inTurn(async () => {
        await sql.query('begin immediate');
        try {
          const result = await work(sql);
          await sql.query('commit');
          return result;
        } catch (error) {
          // After a full disk SQLite has rolled back already, and says so with a second error.
          await sql.query('rollback').catch(() => undefined);
          throw error;
        }
      }),
  };
}
