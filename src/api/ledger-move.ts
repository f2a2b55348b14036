import type { WriteOptions } from './options.js';

export interface LedgerMoveOptions extends WriteOptions {
  /** Copy the shared ledger to this machine, so that `ledger.url` can be taken away. */
  back?: boolean;
  /** Give up a shared ledger that is lost for good. What only it knew of can then be sent again. */
  abandon?: boolean;
}
