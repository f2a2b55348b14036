import type { StoreFormat } from '../system/index.js';
import { APPROVALS } from './tables/approvals.js';
import { BACKUPS } from './tables/backups.js';
import { CLEARED } from './tables/cleared.js';
import { DECKS } from './tables/decks.js';
import { HISTORY } from './tables/history.js';
import { PUBLICATIONS } from './tables/publications.js';
import { SENDS } from './tables/sends.js';

/** Entry N takes a ledger from format N to N + 1. A released entry never changes: add one. */
const MIGRATIONS: readonly string[] = [[APPROVALS, BACKUPS, CLEARED, DECKS, HISTORY, PUBLICATIONS, SENDS].join('\n')];

export const LEDGER_FORMAT: StoreFormat = { label: 'The ledger', migrations: MIGRATIONS, runbook: 'ledger-unreadable' };
