import { keyedDigest, newId, type Run } from '../core/index.js';
import { openStore } from '../system/index.js';
import { LEDGER_FORMAT, SHARED_MIGRATIONS } from './migrations.js';
import { serverAt } from './postgres-connection.js';
import { postgresLedger } from './postgres-driver.js';
import { serverTooNew, serverUnusable } from './problems.js';
import type { ServerLedger, Sql } from './sql.js';
import { sqliteLedger } from './sqlite-driver.js';

interface Stamp {
  id: string;
  format: number;
}

/** Opens the server's ledger at the current format, creating or migrating it. One that is newer is left untouched. */
export async function openServer(run: Run, url: string): Promise<ServerLedger> {
  const server = serverAt(url);
  const { address } = server;
  const ledger = postgresLedger(run, server);

  async function stampOf(sql: Sql): Promise<Stamp | undefined> {
    const tables = await sql.query("select 1 from pg_tables where schemaname = 'waybill' and tablename = 'ledger'");
    if (tables.length === 0) return undefined;
    const [stamp] = await sql.query<Stamp>('select id, format from ledger');
    if (!stamp) throw serverUnusable(address, 'its table waybill.ledger is empty');
    if (stamp.format > SHARED_MIGRATIONS.length) throw serverTooNew(address, stamp.format, SHARED_MIGRATIONS.length);
    return stamp;
  }

  let stamp = await stampOf(ledger);
  const home = keyedDigest(run, 'home').slice(0, 16);
  if (!stamp && run.dryRun) {
    const empty = await openStore(':memory:', LEDGER_FORMAT);
    run.onEnd(() => empty.close());
    return { ...ledger, ...sqliteLedger(empty, address), id: '', address, home };
  }
  if (stamp?.format !== SHARED_MIGRATIONS.length) {
    if (run.dryRun) throw serverUnusable(address, 'it has an older format, which a dry run does not upgrade');
    // Read again under the lock: another process may have got there first.
    stamp = await ledger.transaction(async (sql) => migrate(sql, (await stampOf(sql)) ?? (await create(sql))));
  }
  return { ...ledger, id: stamp.id, address, home };
}

async function create(sql: Sql): Promise<Stamp> {
  // `if not exists` would ask for a right that a user who was handed the schema may lack.
  const schemas = await sql.query("select 1 from pg_namespace where nspname = 'waybill'");
  if (schemas.length === 0) await sql.query('create schema waybill');
  const id = newId(16);
  await sql.query('create table ledger (id text primary key, format integer not null)');
  await sql.query('insert into ledger (id, format) values ($1, 0)', [id]);
  return { id, format: 0 };
}

async function migrate(sql: Sql, { id, format }: Stamp): Promise<Stamp> {
  for (const migration of SHARED_MIGRATIONS.slice(format)) await sql.query(migration);
  await sql.query('update ledger set format = $1', [SHARED_MIGRATIONS.length]);
  return { id, format: SHARED_MIGRATIONS.length };
}
