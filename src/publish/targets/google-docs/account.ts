import type { Run } from '../../../core/index.js';
import type { Drive } from '../../../google/index.js';
import type { CrossLinks } from '../cross-links.js';
import { type Folders, isGone } from './folders.js';
import { compare, type Difference, listPermissions, originOf, type Wanted } from './permissions.js';
import { folderUnusable, grantStays, historyOpens } from './problems.js';

/** What the Docs of one target share. */
export interface Account {
  run: Run;
  drive: Drive;
  folders: Folders;
  /** The folder in the settings. */
  configured?: string;
  links: CrossLinks;
  /** `me` in the settings. */
  owner?: string;
  /** The publishing account's permission id. It costs a call, once. */
  self(): Promise<string | undefined>;
}

export async function readersAt(
  { drive, owner, self }: Account,
  id: string,
  wanted: Omit<Wanted, 'owner' | 'self'>,
): Promise<Difference> {
  const listed = await listPermissions(drive, id);
  // In a shared drive the publishing account is one member among others, and has to be told apart.
  const mayBeSelf = !listed.some(({ role }) => wanted.ownedBySelf && role === 'owner');
  return compare(listed, { ...wanted, owner, self: mayBeSelf ? await self() : undefined });
}

/**
 * Refuses a grade's folder through which someone who is no viewer would read a Doc. For a Doc `withHistory`, it also
 * refuses one that would give it a new editor, since editors open earlier versions. The user's folder is never altered.
 */
export async function refuseOpenFolder(
  { folders, configured }: Account,
  grade: string,
  readersOf: (id: string) => Promise<Difference>,
  withHistory?: Difference,
): Promise<void> {
  for (const folder of new Set([folders.above(grade), configured])) {
    if (!folder) continue;
    const found = await readersOf(folder).catch((error) => (isGone(error) ? undefined : Promise.reject(error)));
    if (!found && folder === configured) throw folderUnusable(folder);
    if (!found) continue;
    if (found.extra.length > 0) throw grantStays(found.extra.map((grant) => originOf(grant, folder, true)));
    const gaining = found.editing.filter((grant) => withHistory?.editing.every(({ id }) => id !== grant.id));
    if (gaining.length > 0) throw historyOpens(gaining.map((grant) => originOf(grant, folder, true)));
    return;
  }
}
