import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { errorText, Problem } from '../../core/index.js';
import { localLedger, serverLedger, sharedLedger } from '../../ledger/index.js';
import type { Check } from './check.js';

export const ledger: Check = {
  name: 'ledger',
  async examine(run) {
    const path = join(run.home, 'ledger.db');
    const local = await localLedger(run);
    // Opening reads only the first page of the file.
    const result = await local
      .query<{ quick_check: string }>('pragma quick_check(1)')
      .then(([row]) => row?.quick_check, errorText);
    if (result !== 'ok') throw damaged(path, result);
    const own = existsSync(path) ? `${path} is intact` : 'nothing is recorded yet';
    if (!(await run.settings().catch(() => undefined))) return [{ status: 'done', summary: own }];
    await sharedLedger(run);
    const server = await serverLedger(run);
    return [{ status: 'done', summary: server ? `the shared ledger at ${server.address} answers; here, ${own}` : own }];
  },
};

function damaged(path: string, cause: string | undefined): Problem {
  return new Problem({
    status: 'failed',
    message: `${path} is damaged: ${cause}`,
    next: 'Restore the file from a copy. waybill never replaces it.',
    runbook: 'ledger-unreadable',
  });
}
