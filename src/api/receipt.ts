/** How a command ended. The exit code follows from it alone. */
export type Status = 'done' | 'unchanged' | 'planned' | 'started' | 'failed' | 'invalid' | 'unknown' | 'needs_approval';

/** Why something is not done, and what to do about it. */
export interface Explanation {
  message?: string;
  next?: string;
  /** The page to read when `next` is not enough. */
  runbook?: string;
}

/** What happened at one target. Each command adds fields of its own. */
export interface Item extends Explanation {
  status: Status | 'held';
  target?: string;
  id?: string;
  /** `accepted` where the far side offers no way to read the result back. */
  confirmed?: 'read_back' | 'accepted';
  /** The id to give `waybill approve`. */
  approval?: string;
  /** The result in one line, for people. */
  summary?: string;
}

export interface Receipt<Entry extends Item = Item> extends Explanation {
  run_id: string;
  command: string;
  status: Status;
  items: Entry[];
  warnings: string[];
  /** Stack traces, only with `WAYBILL_DEBUG=1`. */
  stack?: string;
}
