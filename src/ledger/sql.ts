/** Times are epoch milliseconds in `bigint` columns, and flags are 0 or 1. */
export type Param = string | number | null;

export interface Sql {
  /** Plain SQL that SQLite and PostgreSQL both accept, with parameters numbered `$1`, `$2`. */
  query<Row>(sql: string, params?: readonly Param[]): Promise<Row[]>;
  /** The ledger's own clock, which every machine that shares it goes by. */
  now(): Promise<number>;
}

export interface Ledger extends Sql {
  /** All or nothing, with no other writer meanwhile. Every write to a shared table belongs in one.
   * The work must use the `Sql` it is given, and wait for nothing else. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
}

/** The home of a ledger that only one home uses. */
export const THIS_HOME = 'here';

export interface SharedLedger extends Ledger {
  /** What this home is called in the ledger. It stays the same when the home is restored on another machine. */
  home: string;
  /** Does the work while no other machine does work of that name. If that can no longer be promised, every query fails. */
  exclusively<Result>(name: string, waitMs: number, work: () => Promise<Result>): Promise<Result>;
}

export interface ServerLedger extends SharedLedger {
  /** Made when the ledger is created, so it outlasts a change of address and tells an emptied database. */
  id: string;
  address: string;
}
