import type { Item } from '../api/index.js';
import type { Run } from '../core/index.js';
import { heldElsewhere, openElsewhere } from './problems.js';
import type { Publication } from './records.js';

/** How a copy that only another machine can reach is named in a receipt. */
export function nameElsewhere({ target, host }: Publication): string {
  return `${target} on ${host}`;
}

/** Fails if the ledger has another machine's copy as open to anyone but these viewers. Other differences are warnings. */
export function faultElsewhere(
  run: Run,
  publication: Publication,
  viewers: readonly string[],
): (Item & { target: string }) | undefined {
  const target = nameElsewhere(publication);
  const readers: string[] = JSON.parse(publication.readers);
  const extra = readers.filter((email) => !viewers.includes(email));
  if (extra.length > 0) return { target, ...openElsewhere(publication, extra).explain() };
  // Its readers are recorded before they are changed, so the old ones may still be there.
  if (!publication.confirmed_at)
    return {
      target,
      ...heldElsewhere(publication, 'unknown', 'Its last publish did not finish, so publish it').explain(),
    };
  const lacking = viewers.filter((email) => !readers.includes(email));
  if (lacking.length > 0)
    run.warn(
      `${publication.title} at ${target} stays closed to ${lacking.join(', ')} until it is published there again.`,
    );
  return undefined;
}
