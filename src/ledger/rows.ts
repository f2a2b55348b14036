import type { Param, Sql } from './sql.js';

/** Keeps a statement on the widest table below both databases' limits on parameters. */
const PAGE = 500;

/** A whole table, a page at a time, in the order of its key: one column, or several with commas. */
export async function* pagesOf<Row>(sql: Sql, table: string, key: string): AsyncGenerator<Row[]> {
  const columns = key.split(', ');
  for (let last: Record<string, Param> | undefined; ; ) {
    const after = last ? `where (${key}) > (${columns.map((_, index) => `$${index + 1}`)})` : '';
    const params = last ? columns.map((column) => last?.[column] as Param) : [];
    const page = await sql.query<Row>(`select * from ${table} ${after} order by ${key} limit ${PAGE}`, params);
    if (page.length === 0) return;
    last = page.at(-1) as Record<string, Param>;
    yield page;
  }
}

/** Inserts up to a page of whole rows. One whose `key` is taken replaces the row that has it. */
export async function insertRows(sql: Sql, table: string, rows: readonly object[], key: string): Promise<void> {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0]);
  const tuples = rows.map((_, row) => `(${columns.map((_, column) => `$${row * columns.length + column + 1}`)})`);
  await sql.query(
    `insert into ${table} (${columns}) values ${tuples}
     on conflict (${key}) do update set ${columns.map((column) => `${column} = excluded.${column}`)}`,
    rows.flatMap((row) => columns.map((column) => (row as Record<string, Param>)[column] as Param)),
  );
}
