import type { StoreFormat } from '../system/index.js';
import { APPROVALS } from './tables/approvals.js';
import { BACKUPS } from './tables/backups.js';
import { CLEARED } from './tables/cleared.js';
import { DECKS } from './tables/decks.js';
import { GUARDS } from './tables/guards.js';
import { HISTORY } from './tables/history.js';
import { PUBLICATIONS } from './tables/publications.js';
import { SENDS } from './tables/sends.js';
import { SHARING } from './tables/sharing.js';

/** Entry N takes a ledger from format N to N + 1. A released entry never changes: add one. A server gets only `shared`. */
const MIGRATIONS: readonly Record<'local' | 'shared', readonly string[]>[] = [
  { local: [APPROVALS, BACKUPS, CLEARED, DECKS, GUARDS, HISTORY, SHARING], shared: [PUBLICATIONS, SENDS] },
];

export const SHARED_MIGRATIONS: readonly string[] = MIGRATIONS.map(({ shared }) => shared.join('\n'));

export const LEDGER_FORMAT: StoreFormat = {
  label: 'The ledger',
  migrations: MIGRATIONS.map(({ local, shared }) => [...local, ...shared].join('\n')),
  runbook: 'ledger-unreadable',
};
