import type { Explanation, Item, Status } from '../api/index.js';

/** What a command hands back. Whatever it leaves out follows from the items. */
export interface Outcome<Entry extends Item = Item> extends Explanation {
  items: Entry[];
  status?: Status;
}

export const EXIT_CODES: Readonly<Record<Status, number>> = {
  done: 0,
  unchanged: 0,
  planned: 0,
  started: 0,
  failed: 1,
  invalid: 2,
  unknown: 3,
  needs_approval: 4,
};

// `invalid` promises that nothing left the machine, so it ranks under the two statuses that do not.
const DELIVERY_ORDER: readonly Status[] = [
  'unknown',
  'failed',
  'invalid',
  'needs_approval',
  'planned',
  'started',
  'done',
  'unchanged',
];

function deliveryStatus(items: readonly Item[]): Status {
  return DELIVERY_ORDER.find((status) => items.some((item) => item.status === status)) ?? 'done';
}

/** A check that says no outranks one that could not be made. */
export function checkStatus(items: readonly Item[]): Status {
  return items.some((item) => item.status === 'failed') ? 'failed' : deliveryStatus(items);
}

/** Fills in the overall status, and explains it by the first item that has that status. */
export function conclude<Entry extends Item>(outcome: Outcome<Entry>): Outcome<Entry> & { status: Status } {
  const status = outcome.status ?? deliveryStatus(outcome.items);
  const decisive = outcome.items.find((item) => item.status === status && (item.message ?? item.next));
  return {
    status,
    items: outcome.items,
    message: outcome.message ?? decisive?.message,
    next: outcome.next ?? decisive?.next,
    runbook: outcome.runbook ?? decisive?.runbook,
  };
}
