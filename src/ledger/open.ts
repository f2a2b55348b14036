import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { invalid, makeHomeFolder, type Run } from '../core/index.js';
import { openStore } from '../system/index.js';
import { LEDGER_FORMAT } from './migrations.js';
import type { Ledger } from './sql.js';
import { sqliteLedger } from './sqlite-driver.js';

/** This machine's records: approvals, backups, decks and cleared findings. */
export function localLedger(run: Run): Promise<Ledger> {
  return run.once(openLocal);
}

/** The records that several machines would have to agree on: sends, publications and grades. */
export async function sharedLedger(run: Run): Promise<Ledger> {
  if ((await run.settings()).ledger.url === undefined) return localLedger(run);
  // Falling back to the local file would forget what other machines have sent.
  throw invalid(
    'ledger.url is set, but this version keeps its ledger in SQLite only.',
    `Remove ledger.url from ${run.settingsFile} to use this machine's own ledger.`,
  );
}

async function openLocal(run: Run): Promise<Ledger> {
  const path = join(run.home, 'ledger.db');
  const leaveNoTrace = run.dryRun && !existsSync(path);
  if (!run.dryRun) makeHomeFolder(run);
  const store = await openStore(leaveNoTrace ? ':memory:' : path, LEDGER_FORMAT);
  run.onEnd(() => store.close());
  return sqliteLedger(store, path);
}
