// The library's public types. They import nothing else, so users need none of the bundled packages to read them.
export type * from './backup.js';
export type * from './deck.js';
export type * from './deck-check.js';
export type * from './doctor.js';
export type * from './google.js';
export type * from './guards.js';
export type * from './init.js';
export type * from './ledger.js';
export type * from './ledger-move.js';
export type * from './options.js';
export type * from './publish.js';
export type * from './receipt.js';
export type * from './scan.js';
export type * from './send.js';
export type * from './setup.js';
