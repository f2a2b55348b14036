export { copyBack, mergeNamed } from './copy.js';
export { keepHistory, postHistory, timeOrderedId, wholeHistory } from './history.js';
export { localLedger, readableLedger, serverLedger, sharedLedger } from './open.js';
export { insertRows, pagesOf } from './rows.js';
export { endSharing, hasRecords, refuseOtherLedger, requireMoved, saveSharing, sharingOf } from './sharing.js';
export { type Ledger, type ServerLedger, type SharedLedger, type Sql, THIS_HOME } from './sql.js';
export { controlItem, runVerdict, verdictsSince } from './verdict.js';
