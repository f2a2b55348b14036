import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { errorText } from '../core/index.js';
import { sqliteAddon } from './sqlite-addon.js';

export type SqlValue = string | number | Uint8Array | null;

/** One connection. Parameters are numbered `$1`, `$2`, as in PostgreSQL. */
export interface Sqlite {
  query<Row>(sql: string, params?: readonly SqlValue[]): Row[];
  exec(sql: string): void;
  /** Takes the write lock first: a transaction that reads and then writes fails if another process wrote between. One inside another joins it. */
  transaction<Result>(work: () => Result): Result;
  isInTransaction(): boolean;
  close(): void;
}

const BUSY_TIMEOUT_MS = 20_000;

export async function connect(path: string | URL, timeoutMs: number = BUSY_TIMEOUT_MS): Promise<Sqlite> {
  const { DatabaseSync } = await sqliteAddon();
  const database: DatabaseSyncInstance = new DatabaseSync(path, { timeout: timeoutMs });
  const statements = new Map<string, StatementSyncInstance>();
  return {
    query<Row>(sql: string, params: readonly SqlValue[] = []): Row[] {
      const statement = statements.get(sql) ?? database.prepare(sql.replace(/\$(\d+)/g, '?$1'));
      statements.set(sql, statement);
      return statement.all(...params) as Row[];
    },
    exec: (sql) => database.exec(sql),
    transaction<Result>(work: () => Result): Result {
      if (database.isTransaction) return work();
      database.exec('begin immediate');
      try {
        const result = work();
        database.exec('commit');
        return result;
      } finally {
        if (database.isTransaction) database.exec('rollback');
      }
    },
    isInTransaction: () => database.isTransaction,
    close: () => database.close(),
  };
}

export function isBusy(error: unknown): boolean {
  return /database is locked/.test(errorText(error));
}
