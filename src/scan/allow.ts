import type { ScanItem } from '../api/index.js';
import type { Run } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import { localLedger } from '../ledger/index.js';
import { clearedFingerprints, isFingerprint } from '../screen/index.js';
import { notAFingerprint } from './problems.js';

/** Clears a false alarm, or takes that back. Only clearing is gated, since the other can let nothing out. */
export async function setAllowed(run: Run, given: string, allowed: boolean): Promise<ScanItem> {
  const fingerprint = given.trim().toLowerCase();
  if (!isFingerprint(fingerprint)) throw notAFingerprint();
  const item = { target: fingerprint, fingerprint, summary: allowed ? 'passes the screen' : 'is not allowed' };
  if ((await clearedFingerprints(run)).has(fingerprint) === allowed) return { status: 'unchanged', ...item };
  if (allowed) {
    await passGate(run, {
      action: 'scan_allow',
      digest: fingerprint,
      summary: `Let the value with fingerprint ${fingerprint} pass the secret screen`,
      alwaysGated: true,
      replay: { allow: fingerprint },
    });
  }
  if (run.dryRun) return { status: 'planned', ...item };
  const ledger = await localLedger(run);
  await (allowed
    ? ledger.query('insert into cleared values ($1, $2) on conflict do nothing', [fingerprint, Date.now()])
    : ledger.query('delete from cleared where fingerprint = $1', [fingerprint]));
  return { status: 'done', ...item };
}
