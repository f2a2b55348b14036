import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { localLedger, serverLedger, sharedLedger } from '../../ledger/index.js';
import type { Check } from './check.js';
import { requireIntact } from './intact.js';

export const ledger: Check = {
  name: 'ledger',
  async examine(run) {
    const path = join(run.home, 'ledger.db');
    await requireIntact(path, (await localLedger(run)).query);
    const own = existsSync(path) ? `${path} is intact` : 'nothing is recorded yet';
    if (!(await run.settings().catch(() => undefined))) return [{ status: 'done', summary: own }];
    await sharedLedger(run);
    const server = await serverLedger(run);
    return [{ status: 'done', summary: server ? `the shared ledger at ${server.address} answers; here, ${own}` : own }];
  },
};
