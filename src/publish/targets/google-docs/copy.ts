import { DriveError, type DriveFile, type DrivePermission } from '../../../google/index.js';
import { readersDiffer } from '../../problems.js';
import type { Edition, Standing } from '../../target.js';
import type { OpenCopy } from '../lazy-copy.js';
import { type Account, readersAt, refuseOpenFolder } from './account.js';
import { hasOtherText, upload, whoseText } from './content.js';
import { isGone } from './folders.js';
import { type Difference, holderOf, originOf } from './permissions.js';
import { createEmpty, FILE_FIELDS, findCreated, moveToTop, place, trash, trashTwins } from './placing.js';
import { grantStays, listingUnsound, openInTrash, otherAccount } from './problems.js';
import { revoke, share } from './sharing.js';
import { type DocRecord, urlOf } from './state.js';

/** One document as a Google Doc. It throws the client's errors as they are. */
export function docCopy(account: Account, edition: Edition, record: DocRecord): OpenCopy {
  const { run, drive, folders, links } = account;
  const { grade, id: marker } = edition;
  const viewers = edition.viewers.map(({ email }) => email);
  let file: DriveFile | undefined;
  /** The last listing, until a write outdates it. */
  let readers: Difference | undefined;
  let isEdited = false;

  const isPlaced = (): boolean => !file?.trashed && Boolean(file?.parents?.includes(folders.of(grade) ?? ''));
  const tooOpen = ({ extra, raised }: Difference): DrivePermission[] => [...extra, ...raised];

  const readersOf = (id: string, ownedBySelf = true): Promise<Difference> =>
    readersAt(account, id, { viewers, ownedBySelf, grants: record.state.grants ?? {} });

  async function listReaders(): Promise<Difference> {
    readers ??= await readersOf(file?.id as string, file?.ownedByMe !== false);
    return readers;
  }

  async function checkFolder(): Promise<void> {
    const hasHistory = file && (isEdited || hasOtherText(record.state, edition.digest));
    await refuseOpenFolder(account, grade, readersOf, hasHistory ? await listReaders() : undefined);
  }

  async function locate(): Promise<DriveFile | undefined> {
    const { id, creating, self } = record.state;
    if (!id) return creating && findCreated(drive, creating, marker);
    try {
      return await drive.repeatable((api, options) =>
        api.files.get({ fileId: id, supportsAllDrives: true, fields: FILE_FIELDS }, options),
      );
    } catch (error) {
      if (!isGone(error)) throw error;
      // To another account a Doc looks deleted while its old readers still have it.
      if (self && self !== (await account.self())) throw otherAccount(urlOf(id));
      return undefined;
    }
  }

  async function contentStanding(found: DriveFile): Promise<Pick<Standing, 'content' | 'edits'>> {
    const whose = await whoseText(drive, found, record.state);
    isEdited = typeof whose !== 'string';
    if (typeof whose !== 'string') return { content: 'edited', edits: whose };
    if (found.trashed) return { content: 'missing' };
    const { uploaded, links: keys = [] } = record.state;
    const same = whose === 'uploaded' && uploaded?.digest === edition.digest && uploaded.grade === grade;
    return {
      content: same && isPlaced() && uploaded.links === (await links.digestOf(keys)) ? 'current' : 'outdated',
    };
  }

  async function putInPlace(): Promise<void> {
    if (file && !record.state.id) await record.update({ id: file.id as string, creating: undefined });
    if (isPlaced()) return;
    if (file) await checkFolder();
    if (file?.trashed) run.warn(`${urlOf(file.id as string)} was in the trash, and is restored.`);
    else if (!file && record.state.id)
      run.warn(`${urlOf(record.state.id)} was deleted, so a new Doc with a new link takes its place.`);
    else if (file && record.state.uploaded?.grade === grade)
      run.warn(`${urlOf(file.id as string)} was not in its grade's folder, and is moved there.`);
    file = await place(drive, folders, grade, file, (folder) => createEmpty(drive, record, folder, marker));
    readers = undefined;
  }

  /** Returns only when a listing shows no reader too many. */
  async function narrow(mayMove = viewers.length > 0): Promise<void> {
    const before = await listReaders();
    if (tooOpen(before).length === 0) return;
    await revoke(drive, file?.id as string, before);
    readers = undefined;
    const left = tooOpen(await listReaders());
    if (left.length === 0) return;
    // A grant that comes from a folder in which the Doc does not belong ends when it leaves there.
    if (!mayMove || isPlaced() || file?.trashed)
      throw grantStays(left.map((grant) => originOf(grant, file?.parents?.[0])));
    await putInPlace();
    await narrow(false);
  }

  return {
    async inspect() {
      file = await locate();
      const removing = viewers.length === 0;
      if (!file) {
        if (!removing) await checkFolder();
        return { content: 'missing', extra: [], lacking: viewers };
      }
      const { extra, raised, lacking } = await listReaders();
      // A Doc that comes back from the trash inherits from where it is put then.
      const counted = extra.filter(
        (grant) => removing || !file?.trashed || !grant.permissionDetails?.every(({ inherited }) => inherited),
      );
      const names = [...counted.map(holderOf), ...raised.map((grant) => `${holderOf(grant)} as a ${grant.role}`)];
      const standing = removing && file.trashed ? { content: 'missing' as const } : await contentStanding(file);
      return { ...standing, extra: names, lacking };
    },

    async narrow() {
      if (viewers.length > 0 && !file?.trashed) return narrow();
      // On its way into the trash or out of it, what it inherits is settled by where it ends up.
      await revoke(drive, file?.id as string, await listReaders());
      readers = undefined;
    },

    async reserve({ keys }) {
      await putInPlace();
      if (JSON.stringify(keys) === JSON.stringify(record.state.keys)) return;
      await record.update({ keys });
      links.changed();
    },

    async write(content) {
      await narrow(false);
      if (!(await listReaders()).sound) throw listingUnsound();
      if (isEdited) await record.update({ onlyText: undefined });
      await upload(run, drive, record, content, grade, links);
      await trashTwins(drive, record, marker).catch(() => undefined);
    },

    async grant(_standing, { notify }) {
      const { lacking } = await listReaders();
      if (lacking.length === 0) return;
      readers = undefined;
      await share(drive, record, lacking, notify ? viewers : []);
    },

    async readBack(scope) {
      if (!file || (file.trashed && viewers.length === 0)) return;
      const found = await listReaders();
      if (!found.sound) throw listingUnsound();
      const wrong = [...tooOpen(found).map(holderOf), ...(scope === 'all' ? found.lacking : [])];
      if (wrong.length > 0) throw readersDiffer(wrong);
    },

    async remove() {
      if (!file) return;
      const id = file.id as string;
      if (file.ownedByMe && (await listReaders()).extra.length > 0) {
        // If Drive will not move it, it still goes to the trash, and the listing says who is left.
        await moveToTop(drive, file).catch((error) => error instanceof DriveError || Promise.reject(error));
        readers = undefined;
      }
      // Also if it is there already, which may be only by way of its folder.
      await trash(drive, id);
      if (!(await listReaders()).sound) throw listingUnsound();
      const left = (await listReaders()).extra.map((grant) => originOf(grant, file?.parents?.[0]));
      if (left.length > 0) throw openInTrash(urlOf(id), left);
    },
  };
}
