import type { CommonOptions, List } from './options.js';
import type { SendItem } from './send.js';

export interface LedgerListOptions extends CommonOptions {
  /** Rooms, aliases or categories; or a publish target, or a backed-up folder. */
  room?: List;
  /** `send`, `publish` or `backup`. */
  kind?: List;
  status?: List;
  /** Such as `90m`, `2d` or `2027-01-31`. */
  since?: string;
  until?: string;
  /** Default: 20. */
  limit?: number | string;
}

export interface LedgerShowOptions extends CommonOptions {
  /** An entry, a delivery or a run id. */
  id: string;
}

/** The item that the command reported, as it stands now. */
export interface LedgerItem extends SendItem {
  /** The id for `ledger show`. For a send it is the delivery. */
  entry: string;
  /** In ISO 8601. */
  at: string;
  command: string;
  run_id: string;
  provider?: string;
  resolved_by?: string;
}
