import type { Drive, DrivePermission } from '../../../google/index.js';
import { allPages } from './paging.js';

/** Who should be able to read a Doc. */
export interface Wanted {
  /** Addresses. */
  viewers: readonly string[];
  /** `me` in the settings, who may have any role. */
  owner?: string;
  grants: Readonly<Record<string, string>>;
  /** The publishing account's permission id, where that is known. */
  self?: string;
  /** Whether the role `owner` is the publishing account's. */
  ownedBySelf: boolean;
}

export interface Difference {
  extra: DrivePermission[];
  /** Viewers who were given more than reading. A writer can share the Doc on, and read its old versions. */
  raised: DrivePermission[];
  lacking: string[];
  /** The viewers' grants, inherited ones too, that open version history. */
  editing: DrivePermission[];
  /** The control: a true listing has the publishing account in it, or the group or drive through which it gets in. */
  sound: boolean;
}

const FIELDS = 'nextPageToken,permissions(id,type,role,emailAddress,domain,deleted,view,permissionDetails)';

export async function listPermissions(drive: Drive, fileId: string): Promise<DrivePermission[]> {
  const params = {
    fileId,
    supportsAllDrives: true,
    pageSize: 100,
    includePermissionsForView: 'published',
    fields: FIELDS,
  };
  const pages = await allPages((pageToken) =>
    drive.repeatable((api, options) => api.permissions.list({ ...params, pageToken }, options)),
  );
  return pages.flatMap(({ permissions }) => permissions ?? []);
}

export function compare(
  listed: readonly DrivePermission[],
  { viewers, owner, grants, self, ownedBySelf }: Wanted,
): Difference {
  // Such a grant shows that the file exists, and nothing in it.
  const permissions = listed.filter(({ view }) => view !== 'metadata');
  const isOf =
    (email: string) =>
    (permission: DrivePermission): boolean =>
      permission.emailAddress?.toLowerCase() === email ||
      (permission.id === grants[email] && Boolean(permission.emailAddress));
  const isOurs = (permission: DrivePermission): boolean =>
    permission.id === self || (ownedBySelf && permission.role === 'owner');
  const others = permissions.filter((permission) => !isOurs(permission) && !(owner && isOf(owner)(permission)));
  const ofViewers = new Set(viewers.flatMap((email) => others.filter(isOf(email))));
  return {
    extra: others.filter((permission) => !ofViewers.has(permission)),
    raised: [...ofViewers].filter((permission) =>
      directRoles(permission).some((role) => role !== 'reader' && role !== 'owner'),
    ),
    lacking: [...new Set([...viewers, ...(owner ? [owner] : [])])].filter((email) => !permissions.some(isOf(email))),
    editing: [...ofViewers].filter(mayEdit),
    sound: permissions.some(mayEdit),
  };
}

function mayEdit({ role }: DrivePermission): boolean {
  return role !== 'reader' && role !== 'commenter';
}

/** The roles given on the file itself. One permission can be both that and inherited. */
export function directRoles({ role, permissionDetails }: DrivePermission): string[] {
  const details = permissionDetails?.length ? permissionDetails : [{ role, inherited: false }];
  return details.filter(({ inherited }) => !inherited).map((detail) => detail.role ?? role ?? '');
}

export function holderOf({ type, emailAddress, domain, view, id }: DrivePermission): string {
  if (view === 'published') return 'the web, where it is published';
  if (type === 'anyone') return 'anyone with the link';
  if (type === 'domain') return `everyone at ${domain}`;
  return emailAddress?.toLowerCase() ?? `the account ${id}`;
}

/** Whose grant it is, and where it comes from. `folder` stands in where Drive does not say. */
export function originOf(permission: DrivePermission, folder: string | undefined, onFolder = false): string {
  const inherited = permission.permissionDetails?.find((detail) => detail.inherited);
  if (!inherited && !onFolder) return `${holderOf(permission)}, whose access Drive did not remove`;
  const place = inherited?.permissionType === 'member' ? 'shared drive' : 'folder';
  return `${holderOf(permission)}, through the ${place} https://drive.google.com/drive/folders/${inherited?.inheritedFrom ?? folder}`;
}
