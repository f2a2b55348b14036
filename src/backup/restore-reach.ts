import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Run, realPath } from '../core/index.js';
import { temporaryFolder } from '../system/index.js';
import { findRepository, initRepository, type Repository } from './git/repository.js';
import { git, readable, tryGit } from './git/run-git.js';
import { listTips } from './git/transfer.js';
import { jobsFor } from './jobs.js';
import { noBackupOf } from './problems.js';
import type { BackupRecord } from './records.js';
import { atAddress, awaitsCreation, chooseRemote, lastingAddress, type Remote } from './remote.js';

/** A remote, and a repository to fetch from it into. */
interface Reach {
  repository: Repository;
  remote: Remote;
}

const SHA256_DIGITS = 64;

export function isRemote(path: string): boolean {
  return !path.startsWith('/') || (existsSync(join(path, 'HEAD')) && existsSync(join(path, 'objects')));
}

/** The user's own repository where it still works, since it has their credentials and filters. Else a temporary one. */
export async function reach(
  run: Run,
  path: string,
  record: BackupRecord | undefined,
  ownIsBroken: boolean,
): Promise<Reach> {
  if (isRemote(path)) return fromNothing(run, path);
  const recorded = record?.success?.remote;
  if (ownIsBroken && recorded) return fromNothing(run, recorded);
  const own = await findRepository(run, path, false).catch(() => undefined);
  if (own && (!record || record.root === own.cwd)) {
    // The record says where the backup is, so faulty settings need not stand in the way.
    const [job] = await jobsFor(run, { dirs: path }).catch((error) => (recorded ? [] : Promise.reject(error)));
    const branch = readable((await tryGit(own, ['branch', '--show-current'])).output).trim();
    const usual = chooseRemote(run, own, branch, job?.remote);
    if (recorded && recorded !== lastingAddress(own, usual))
      return { repository: own, remote: atAddress(run, recorded, 'setting') };
    if (!awaitsCreation(usual)) return { repository: own, remote: usual };
  }
  if (!recorded) throw noBackupOf(path);
  return fromNothing(run, recorded);
}

async function fromNothing(run: Run, url: string): Promise<Reach> {
  const dir = temporaryFolder(run);
  const remote = atAddress(run, url, 'setting');
  let repository = await initRepository(run, realPath(dir));
  const [tip] = (await listTips(repository, remote)).values();
  if (tip?.length === SHA256_DIGITS) {
    rmSync(repository.gitDir, { recursive: true });
    repository = await initRepository(run, repository.cwd, ['--object-format=sha256']);
  }
  // Git LFS fetches from origin.
  await git(repository, ['remote', 'add', '--', 'origin', url.startsWith('/') ? `file://${url}` : url]);
  return { repository, remote };
}
