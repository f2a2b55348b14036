import type { Run, TargetSettings } from '../../../core/index.js';
import { googleAccess, loadDrive } from '../../../google/index.js';
import { directoryOf } from '../../../people/index.js';
import { httpUrl } from '../../../system/index.js';
import type { Target, TargetRecords } from '../../target.js';
import { crossLinks } from '../cross-links.js';
import { entryIn } from '../entry.js';
import { lazyCopy } from '../lazy-copy.js';
import { lineTo } from '../service.js';
import type { Account } from './account.js';
import { docCopy } from './copy.js';
import { foldersOf, isGone } from './folders.js';
import { driveProblem, folderUnusable } from './problems.js';
import { type DocState, type FolderState, urlOf } from './state.js';

type Settings = Extract<TargetSettings, { provider: 'google-docs' }>;

export async function googleDocs(
  run: Run,
  name: string,
  settings: Settings,
  records: TargetRecords<DocState, FolderState>,
): Promise<Target<DocState>> {
  const setting = `publish.targets.${name}.api_url`;
  const apiUrl = httpUrl(settings.api_url ?? 'https://www.googleapis.com', setting);
  // People paste the folder's whole address.
  const configured = settings.folder?.replace(/^https:.*\/folders\/([\w-]+).*$/, '$1');

  /** Only on first use, so that `publish list` needs no credentials. */
  async function connect(): Promise<Account> {
    const line = await lineTo(run, apiUrl, setting);
    const access = await googleAccess(run, { apiUrl: settings.api_url, scope: configured ? 'drive' : 'drive.file' });
    const drive = (await loadDrive()).driveClient(access, apiUrl, line);
    let self: Promise<string | undefined> | undefined;
    return {
      run,
      drive,
      configured,
      folders: foldersOf(drive, records.journal, configured),
      links: crossLinks(records.states, ({ id }) => id && urlOf(id)),
      owner: (await directoryOf(run)).owner?.email,
      self() {
        self ??= drive
          .repeatable((api, options) => api.about.get({ fields: 'user(permissionId)' }, options))
          .then(({ user }) => user?.permissionId ?? undefined);
        return self;
      },
    };
  }

  return {
    concurrency: 4,

    copyOf(edition, journal) {
      const record = entryIn(journal);
      return lazyCopy(
        () => record.state.id && urlOf(record.state.id),
        async () => docCopy(await run.once(connect), edition, record),
        driveProblem,
      );
    },

    check: () =>
      run
        .once(connect)
        .then(checkAccount)
        .catch((error) => Promise.reject(driveProblem(error))),
  };
}

async function checkAccount({ drive, configured }: Account): Promise<string> {
  const { user } = await drive.repeatable((api, options) => api.about.get({ fields: 'user(emailAddress)' }, options));
  const signedIn = `Google Drive answers, as ${user?.emailAddress}`;
  if (!configured) return signedIn;
  const params = { fileId: configured, supportsAllDrives: true, fields: 'name,trashed,capabilities(canAddChildren)' };
  const folder = await drive
    .repeatable((api, options) => api.files.get(params, options))
    .catch((error) => (isGone(error) ? undefined : Promise.reject(error)));
  if (!folder?.capabilities?.canAddChildren || folder.trashed) throw folderUnusable(configured);
  return `${signedIn}, who may add to the folder ${folder.name}`;
}
