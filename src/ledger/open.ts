import { join } from 'node:path';
import type { Run } from '../core/index.js';
import { openHomeStore } from '../system/index.js';
import { LEDGER_FORMAT } from './migrations.js';
import { refuseOtherLedger, requireMoved, saveSharing } from './sharing.js';
import { type Ledger, type ServerLedger, type SharedLedger, type Sql, THIS_HOME } from './sql.js';
import { sqliteLedger } from './sqlite-driver.js';

const FILE = 'ledger.db';

/** This machine's records: approvals, backups, decks and cleared findings. */
export function localLedger(run: Run): Promise<Ledger> {
  return run.once(openLocal);
}

/** The same for looking only, in a run that may write too. It can be had from a home that is read-only or full. */
export function readableLedger(run: Run): Promise<Sql> {
  return run.once(openReadable);
}

/** The records that several machines would have to agree on: sends, publications and grades. */
export function sharedLedger(run: Run): Promise<SharedLedger> {
  return run.once(openShared);
}

/** The ledger at `ledger.url`, if that is set, whether or not this home may use it yet. */
export function serverLedger(run: Run): Promise<ServerLedger | undefined> {
  return run.once(openConfigured);
}

async function openConfigured(run: Run): Promise<ServerLedger | undefined> {
  const { url } = (await run.settings()).ledger;
  return url === undefined ? undefined : (await import('./postgres.js')).openServer(run, url);
}

/** Neither ledger ever stands in for the other: it would not know what was sent. */
async function openShared(run: Run): Promise<SharedLedger> {
  const [server, local] = [await serverLedger(run), await localLedger(run)];
  if (!server) {
    await refuseOtherLedger(local);
    // Asked again at each write, since the records may be moved while this run is under way.
    const transaction: Ledger['transaction'] = (work) =>
      local.transaction((sql) => refuseOtherLedger(sql).then(() => work(sql)));
    return { ...local, transaction, home: THIS_HOME, exclusively: (_name, _waitMs, work) => work() };
  }
  await requireMoved(local, server);
  return {
    ...server,
    async transaction(work) {
      // Noted before the first write, so that taking ledger.url away cannot go unnoticed.
      if (!(await requireMoved(local, server)))
        await local.transaction((sql) => requireMoved(sql, server).then(() => saveSharing(sql, server, true)));
      return server.transaction(work);
    },
  };
}

async function openLocal(run: Run, onlyReads?: boolean): Promise<Ledger> {
  const store = await openHomeStore(run, FILE, LEDGER_FORMAT, onlyReads);
  run.onEnd(() => store.close());
  return sqliteLedger(store, join(run.home, FILE));
}

function openReadable(run: Run): Promise<Sql> {
  return localLedger(run).catch(() => openLocal(run, true));
}
