import { Problem } from '../../core/index.js';

type Rows = { quick_check: string }[];

/** Opening a store reads only its first page. This reads them all, and throws if SQLite finds damage. */
export async function requireIntact(path: string, query: (sql: string) => Rows | Promise<Rows>): Promise<void> {
  const [row] = await query('pragma quick_check(1)');
  if (row?.quick_check === 'ok') return;
  throw new Problem({
    status: 'failed',
    message: `${path} is damaged: ${row?.quick_check}`,
    next: 'Restore the file from a copy. waybill never replaces it.',
    runbook: 'ledger-unreadable',
  });
}
