/** Times are epoch milliseconds in `bigint` columns, and flags are 0 or 1. */
export type Param = string | number | null;

export interface Sql {
  /** Plain SQL that SQLite and PostgreSQL both accept, with parameters numbered `$1`, `$2`. */
  query<Row>(sql: string, params?: readonly Param[]): Promise<Row[]>;
  /** The ledger's own clock, which every machine that shares it goes by. */
  now(): Promise<number>;
}

export interface Ledger extends Sql {
  /** All or nothing. The work must use the `Sql` it is given, and wait for nothing else. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
}
