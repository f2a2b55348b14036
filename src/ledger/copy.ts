import { insertRows, pagesOf } from './rows.js';
import { type ServerLedger, type Sql, THIS_HOME } from './sql.js';

/** Each with its key. A table comes after any that it refers to. */
const SHARED_TABLES = Object.entries({
  sends: 'id',
  grades: 'name',
  targets: 'name',
  documents: 'id',
  publications: 'document, target, holder',
});

/** Adds the grades and the targets' own records that the server lacks, and counts them. */
export async function mergeNamed(local: Sql, server: ServerLedger, write: boolean): Promise<number> {
  let changed = 0;
  for (const table of ['grades', 'targets']) {
    const known = new Set((await server.query<{ name: string }>(`select name from ${table}`)).map(({ name }) => name));
    for await (const page of pagesOf<{ name: string }>(local, table, 'name')) {
      const lacking = page.filter(({ name }) => !known.has(name));
      changed += lacking.length;
      if (write && lacking.length > 0) await server.transaction((sql) => insertRows(sql, table, lacking, 'name'));
    }
  }
  return changed;
}

/** Puts the server's records in place of the local ones, which it has had since the move. Call it in a local transaction. */
export async function copyBack(server: ServerLedger, local: Sql): Promise<void> {
  for (const [table] of SHARED_TABLES.toReversed()) await local.query(`delete from ${table}`);
  for (const [table, key] of SHARED_TABLES)
    for await (const page of pagesOf<object>(server, table, key)) await insertRows(local, table, page, key);
  await local.query('update documents set home = $1 where home = $2', [THIS_HOME, server.home]);
  await local.query('update publications set holder = $1 where holder = $2', [THIS_HOME, server.home]);
}
