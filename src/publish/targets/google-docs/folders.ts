import { type Drive, DriveError } from '../../../google/index.js';
import type { Journal } from '../../target.js';
import { folderUnusable } from './problems.js';
import type { FolderState } from './state.js';

/** One folder for each grade, under the folder in the settings or a private one of waybill's. None is ever shared. */
export interface Folders {
  /** The grade's folder, if it is known to have been made. */
  of(grade: string): string | undefined;
  /** The nearest existing folder whose readers a new Doc of that grade would inherit. */
  above(grade: string): string | undefined;
  ensure(grade: string): Promise<string>;
  /** For a folder that turns out to be deleted or in the trash. The next `ensure` makes another. */
  forget(id: string): Promise<void>;
}

const FOLDER = 'application/vnd.google-apps.folder';
const OWN_ROOT = 'waybill';

export function isGone(error: unknown): boolean {
  return error instanceof DriveError && error.status === 404;
}

export function foldersOf(drive: Drive, journal: Journal<FolderState>, configured: string | undefined): Folders {
  const all = (): FolderState['folders'] => journal.state?.folders ?? {};
  const made = (parent: string | undefined, name: string): string | undefined => {
    const folder = all()[`${parent}/${name}`];
    return folder?.made ? folder.id : undefined;
  };
  const root = (): string | undefined => configured ?? made('root', OWN_ROOT);
  const spareIds: string[] = [];

  /** The id is chosen and recorded first, so a second try meets the first folder instead of making a twin. */
  async function make(parent: string, name: string): Promise<string | undefined> {
    const key = `${parent}/${name}`;
    if (!all()[key] && spareIds.length === 0) {
      spareIds.push(
        ...((
          await drive.repeatable((api, options) =>
            api.files.generateIds({ count: 2, space: 'drive', fields: 'ids' }, options),
          )
        ).ids ?? []),
      );
    }
    const id = all()[key]?.id ?? (spareIds.pop() as string);
    await journal.save({ folders: { ...all(), [key]: { id, made: false } } });
    const requestBody = { id, name, mimeType: FOLDER, parents: parent === 'root' ? undefined : [parent] };
    const folder = await drive
      .repeatable((api, options) =>
        api.files.create(
          { requestBody, supportsAllDrives: true, ignoreDefaultVisibility: true, fields: 'id,trashed' },
          options,
        ),
      )
      .catch((error) => {
        if (error instanceof DriveError && error.status === 409) return { trashed: false };
        return isGone(error) ? { trashed: true } : Promise.reject(error);
      });
    if (folder.trashed) return void (await forget(id));
    await journal.save({ folders: { ...all(), [key]: { id, made: true } } });
    return id;
  }

  async function ensure(grade: string, again = false): Promise<string> {
    const parent = root() ?? ((await make('root', OWN_ROOT)) as string);
    const folder = made(parent, grade) ?? (await make(parent, grade));
    if (folder) return folder;
    if (configured || again) throw folderUnusable(parent);
    await forget(parent);
    return ensure(grade, true);
  }

  function forget(id: string): Promise<void> {
    return journal.save({
      folders: Object.fromEntries(
        Object.entries(all()).filter(([key, folder]) => folder.id !== id && !key.startsWith(`${id}/`)),
      ),
    });
  }

  // Documents go up side by side, and must not each make the folder.
  let lastTurn: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = lastTurn.then(work);
    lastTurn = result.catch(() => undefined);
    return result;
  }
  return {
    of: (grade) => made(root(), grade),
    above: (grade) => made(root(), grade) ?? root(),
    ensure: (grade) => inTurn(() => ensure(grade)),
    forget: (id) => inTurn(() => forget(id)),
  };
}
