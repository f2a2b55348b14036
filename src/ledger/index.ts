export { keepHistory, timeOrderedId } from './history.js';
export { localLedger, sharedLedger } from './open.js';
export type { Ledger, SharedLedger, Sql } from './sql.js';
