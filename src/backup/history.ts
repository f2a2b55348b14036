import type { Run } from '../core/index.js';
import { screen } from '../screen/index.js';
import type { Repository } from './git/repository.js';
import { git } from './git/run-git.js';
import type { Tips } from './git/transfer.js';
import { type Held, heldFor } from './held.js';
import { type LfsObjects, objectParcels } from './outgoing.js';

/** The user's own commits that the remote does not have. */
export interface Unpushed {
  /** Every object in them, with its path. A commit's is undefined. */
  objects: ReadonlyMap<string, string | undefined>;
  commits: number;
  /** The newest commit under them that the remote has. */
  base?: string;
}

export const NOTHING_UNPUSHED: Unpushed = { objects: new Map(), commits: 0 };

/** Goes by the tips that the remote itself reports. Remote-tracking refs may be stale, or of another address. */
export async function listUnpushed(repository: Repository, head: string, tips: Iterable<string>): Promise<Unpushed> {
  const input = `${[head, ...[...tips].map((tip) => `^${tip}`)].join('\n')}\n`;
  const listing = await git(repository, ['rev-list', '--objects', '--boundary', '--ignore-missing', '--stdin'], {
    input,
  });
  const objects = new Map<string, string | undefined>();
  let base: string | undefined;
  let commits = 0;
  for (const [, boundary, oid = '', path] of listing.matchAll(/^(-?)([0-9a-f]{40,64})(?: ([^\n]*))?$/gm)) {
    if (boundary) base ??= oid;
    else objects.set(oid, path);
    if (!boundary && path === undefined) commits++;
  }
  return { objects, commits, base };
}

export function tipsInclude(tips: Tips, commit: string): string | undefined {
  return [...tips].find(([, oid]) => oid === commit)?.[0];
}

/**
 * What in those commits may not leave, by object id: in a file, a name or a message.
 * While an earlier run's `suspects` are still there and still flagged, the rest need not be read again.
 */
export async function screenUnpushed(
  run: Run,
  repository: Repository,
  { objects }: Unpushed,
  suspects: readonly string[],
  lfs: LfsObjects,
): Promise<Map<string, Held>> {
  let flagged = await screen(
    run,
    objectParcels(
      repository,
      suspects.filter((oid) => objects.has(oid)),
      lfs,
    ),
  );
  if (flagged.length === 0) flagged = await screen(run, objectParcels(repository, objects.keys(), lfs));
  return new Map(
    flagged.map((flag) => {
      const path = objects.get(flag.name);
      const held =
        path === undefined
          ? heldFor(`commit ${flag.name.slice(0, 12)}`, flag, ', in the message of an unpushed commit')
          : heldFor(path || '.', flag, ', in an unpushed commit');
      return [flag.name, held];
    }),
  );
}
