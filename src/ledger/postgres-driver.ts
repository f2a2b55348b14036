import { setTimeout as sleep } from 'node:timers/promises';
import { digest, type Run } from '../core/index.js';
import { type Connection, connect, type Server } from './postgres-connection.js';
import { busyElsewhere, serverUnusable } from './problems.js';
import type { Ledger, Param, SharedLedger, Sql } from './sql.js';
import { takingTurns } from './turns.js';

const LOCK_POLL_MS = 50;
const CLOCK = 'select cast(floor(extract(epoch from clock_timestamp()) * 1000) as bigint) as now';

export function postgresLedger(run: Run, server: Server): Omit<SharedLedger, 'home'> {
  const inTurn = takingTurns();
  const unusable = (error: unknown): Promise<never> => Promise.reject(serverUnusable(server.address, error));
  // Read committed, so that what is read after the wait for the lock includes its last holder's writes.
  const begin = `begin isolation level read committed; select pg_advisory_xact_lock(${lockKey('writing')})`;
  let connection: Connection | undefined;
  let locksHeld = 0;
  run.onEnd(() => connection?.close());

  function onConnection<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return inTurn(async () => {
      // A lock ends with its connection, so work that rests on one must not carry on over another.
      if (connection?.lost && locksHeld > 0) return unusable('the connection was lost');
      if (!connection || connection.lost) connection = await connect(server).catch(unusable);
      const { query } = connection;
      const sql: Sql = {
        query: <Row>(text: string, params?: readonly Param[]) =>
          query<Row>(text, params?.map(storable)).catch(unusable),
        now: async () => ((await sql.query<{ now: number }>(CLOCK))[0] as { now: number }).now,
      };
      return work(sql);
    });
  }

  const transaction: Ledger['transaction'] = (work) =>
    onConnection(async (sql) => {
      try {
        await sql.query(begin);
        const result = await work(sql);
        // After an error that the work passed over, a bare commit would roll back and report success.
        await sql.query('select 1; commit');
        return result;
      } catch (error) {
        await sql.query('rollback').catch(() => undefined);
        throw error;
      }
    });
  const query: Sql['query'] = (text, params) => onConnection((sql) => sql.query(text, params));

  return {
    query,
    transaction,
    now: () => onConnection((sql) => sql.now()),
    async exclusively(name, waitMs, work) {
      const deadline = performance.now() + waitMs;
      const take = `select 1 where pg_try_advisory_lock(${lockKey(name)})`;
      while ((await query(take)).length === 0) {
        if (performance.now() > deadline) throw busyElsewhere(name, waitMs);
        await sleep(LOCK_POLL_MS);
      }
      locksHeld++;
      try {
        return await work();
      } finally {
        await query(`select pg_advisory_unlock(${lockKey(name)})`).catch(() => connection?.close());
        locksHeld--;
      }
    },
  };
}

function lockKey(name: string): number {
  return Number.parseInt(digest('waybill', name).slice(0, 12), 16);
}

/** PostgreSQL refuses U+0000, which a service's error text may hold. */
function storable(param: Param): Param {
  return typeof param === 'string' ? param.replaceAll('\0', '\uFFFD') : param;
}
