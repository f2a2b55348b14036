import { setTimeout as sleep } from 'node:timers/promises';
import { type Drive, DriveError, type DriveFile } from '../../../google/index.js';
import { PLACEHOLDER } from '../../render/stamp.js';
import { type Folders, isGone } from './folders.js';
import { allPages } from './paging.js';
import { createUnsettled, folderUnusable } from './problems.js';
import type { DocRecord } from './state.js';

export const FILE_FIELDS = 'id,name,trashed,parents,ownedByMe';
const DOC = 'application/vnd.google-apps.document';
/** Listings lag behind a create by no documented bound. After this long, a missing Doc is taken as never made. */
const LISTING_LAG_MS = 5 * 60_000;
const LOOKS_AFTER_LOST_REPLY = [0, 500, 1500];

/** The Docs in that folder that were made for this document. The marker is matched here, since search lags even more. */
async function marked(drive: Drive, folder: string, marker: string): Promise<DriveFile[]> {
  const q = `'${folder}' in parents and trashed = false`;
  const params = {
    q,
    supportsAllDrives: true,
    includeItemsFromAllDrives: true,
    pageSize: 1000,
    fields: `nextPageToken,files(${FILE_FIELDS},appProperties)`,
  };
  const pages = await allPages((pageToken) =>
    drive.repeatable((api, options) => api.files.list({ ...params, pageToken }, options)),
  ).catch((error) => (isGone(error) ? [] : Promise.reject(error)));
  return pages
    .flatMap(({ files }) => files ?? [])
    .filter(({ appProperties, name }) => appProperties?.waybill === marker && name === PLACEHOLDER);
}

/** The Doc from a create whose reply was lost. Undefined only once it is safe to make another. */
export async function findCreated(
  drive: Drive,
  { folder, at }: { folder: string; at: number },
  marker: string,
): Promise<DriveFile | undefined> {
  const [file] = await marked(drive, folder, marker);
  if (file || Math.abs(Date.now() - at) > LISTING_LAG_MS) return file;
  throw createUnsettled(at + LISTING_LAG_MS);
}

/** Makes the Doc empty and under a name that tells nothing. A create is never repeated after a lost reply. */
export async function createEmpty(drive: Drive, record: DocRecord, folder: string, marker: string): Promise<DriveFile> {
  const { creating: abandoned, twinsIn } = record.state;
  const creating = { folder, at: Date.now() };
  const afresh = {
    id: undefined,
    self: undefined,
    uploaded: undefined,
    uploading: undefined,
    onlyText: undefined,
    grants: undefined,
    notified: undefined,
  };
  await record.update({ ...afresh, creating, twinsIn: abandoned?.folder ?? twinsIn });
  const requestBody = { name: PLACEHOLDER, mimeType: DOC, parents: [folder], appProperties: { waybill: marker } };
  const params = {
    requestBody,
    supportsAllDrives: true,
    ignoreDefaultVisibility: true,
    fields: `${FILE_FIELDS},lastModifyingUser(permissionId)`,
  };
  let file: DriveFile | undefined;
  try {
    file = await drive.once((api, options) => api.files.create(params, options));
  } catch (error) {
    if (!(error instanceof DriveError && error.mayHaveApplied)) {
      await record.update({ creating: undefined });
      throw error;
    }
    for (const pauseMs of LOOKS_AFTER_LOST_REPLY)
      file ??= await sleep(pauseMs).then(async () => (await marked(drive, folder, marker))[0]);
  }
  if (!file?.id) throw createUnsettled(creating.at + LISTING_LAG_MS);
  await record.update({ id: file.id, self: file.lastModifyingUser?.permissionId ?? undefined, creating: undefined });
  return file;
}

/** Puts the Doc in its grade's folder and out of the trash, making whichever of the two is not there. */
export async function place(
  drive: Drive,
  folders: Folders,
  grade: string,
  existing: DriveFile | undefined,
  create: (folder: string) => Promise<DriveFile>,
): Promise<DriveFile> {
  let file = existing;
  for (let retried = false; ; retried = true) {
    const folder = await folders.ensure(grade);
    const placed = await (file ? moveTo(drive, file, folder) : create(folder)).catch((error) =>
      isGone(error) ? undefined : Promise.reject(error),
    );
    if (placed && !placed.trashed) return placed;
    if (retried) throw folderUnusable(folder);
    file = placed ?? file;
    await folders.forget(folder);
  }
}

function moveTo(drive: Drive, { id, parents, trashed }: DriveFile, folder: string): Promise<DriveFile> {
  const move = parents?.includes(folder) ? {} : { addParents: folder, removeParents: parents?.join(',') };
  const params = {
    fileId: id as string,
    ...move,
    supportsAllDrives: true,
    fields: FILE_FIELDS,
    requestBody: trashed ? { trashed: false } : {},
  };
  return drive.repeatable((api, options) => api.files.update(params, options));
}

/** Takes it out of its folder, and so from that folder's readers. The top of My Drive cannot be shared. */
export async function moveToTop(drive: Drive, { id, parents }: DriveFile): Promise<void> {
  const params = { fileId: id as string, addParents: 'root', removeParents: parents?.join(','), fields: 'id' };
  await drive.repeatable((api, options) =>
    api.files.update({ ...params, supportsAllDrives: true, requestBody: {} }, options),
  );
}

export async function trash(drive: Drive, fileId: string): Promise<void> {
  await drive.repeatable((api, options) =>
    api.files.update({ fileId, supportsAllDrives: true, fields: 'id', requestBody: { trashed: true } }, options),
  );
}

/** A twin is empty and unshared, so this is only tidying. */
export async function trashTwins(drive: Drive, record: DocRecord, marker: string): Promise<void> {
  const { twinsIn, id } = record.state;
  if (!twinsIn) return;
  const twins = (await marked(drive, twinsIn, marker)).filter((file) => file.id !== id);
  for (const twin of twins) await trash(drive, twin.id as string);
  if (twins.length > 0) await record.update({ twinsIn: undefined });
}
