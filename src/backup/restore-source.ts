import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type Run, realPath, resolvePath } from '../core/index.js';
import { findRepository, initRepository, type Repository } from './git/repository.js';
import { git, readable, tryGit } from './git/run-git.js';
import { fetchMissing, listTips, type Tips } from './git/transfer.js';
import { jobsFor } from './jobs.js';
import { backupGone, noBackupOf, noSuchRevision, severalBackups } from './problems.js';
import { type BackupRecord, findRecords } from './records.js';
import { atAddress, awaitsCreation, chooseRemote, lastingAddress, type Remote, shortRef } from './remote.js';

/** A backup, fetched into a repository. `prefix` is the backed-up folder within it. */
export interface Source {
  repository: Repository;
  remote: Remote;
  commit: string;
  prefix: string;
}

const SHA256_DIGITS = 64;
const DATE = /^\d{4}-\d\d-\d\d([ T].*)?$/;

/** `from` is a folder that was backed up, there or not, or a clone; on a new machine it may be the remote itself. */
export async function findSource(run: Run, from: string, at: string | undefined): Promise<Source> {
  const path =
    /^[^/]+:/.test(from) && !existsSync(resolvePath(run.cwd, from, run.env))
      ? from
      : realPath(resolvePath(run.cwd, from, run.env));
  const [record] = await findRecords(run, path);
  const { repository, remote } = await reach(run, path, record);
  const tips = await listTips(repository, remote);

  const [, name = '', steps = ''] = /^([^~^]*)(.*)$/s.exec(at && !DATE.test(at) ? at : '') ?? [];
  const ref = name === '' || name === 'HEAD' ? latestRef(path, tips, record) : `refs/heads/${shortRef(name)}`;
  const tip = tips.get(ref);
  await fetchMissing(repository, remote, tip ? new Map([[ref, tip]]) : tips);
  const before = at && DATE.test(at) ? `--before=${at.length === 10 ? `${at} 23:59:59` : at}` : undefined;
  const args = before
    ? ['rev-list', '-1', '--first-parent', before, `${tip}`]
    : ['rev-parse', '--verify', '--end-of-options', `${tip ?? name}${steps}^{commit}`];
  const { exitCode, output } = await tryGit(repository, args);
  if (exitCode !== 0 || output === '') throw noSuchRevision(at ?? ref);
  const prefix = record ? record.path.slice(record.root.length + 1) : repository.prefix;
  return { repository, remote, commit: output.trim(), prefix };
}

/** The user's own repository where it still works, since it has their credentials and filters. Else a temporary one. */
async function reach(
  run: Run,
  path: string,
  record: BackupRecord | undefined,
): Promise<Pick<Source, 'repository' | 'remote'>> {
  const isRemote = !path.startsWith('/') || (existsSync(join(path, 'HEAD')) && existsSync(join(path, 'objects')));
  const own = isRemote ? undefined : await findRepository(run, path, false).catch(() => undefined);
  const recorded = record?.success?.remote;
  if (own && (!record || record.root === own.cwd)) {
    const [job] = await jobsFor(run, { dirs: path });
    const usual = chooseRemote(run, own, readable(await git(own, ['branch', '--show-current'])).trim(), job?.remote);
    if (recorded && recorded !== lastingAddress(own, usual))
      return { repository: own, remote: atAddress(run, recorded, 'setting') };
    if (!awaitsCreation(usual)) return { repository: own, remote: usual };
  }
  const url = isRemote ? path : recorded;
  if (!url) throw noBackupOf(path);
  const dir = mkdtempSync(join(tmpdir(), 'waybill-'));
  run.onEnd(() => rmSync(dir, { recursive: true, force: true }));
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

/** With no record to go by, only one candidate will do: a guess could give back another machine's files. */
function latestRef(path: string, tips: Tips, record: BackupRecord | undefined): string {
  const refs = [...tips.keys()];
  if (record?.success) {
    if (!tips.has(record.success.ref)) throw backupGone(path, shortRef(record.success.ref), refs.map(shortRef));
    return record.success.ref;
  }
  const sides = refs.filter((ref) => ref.startsWith('refs/heads/waybill/'));
  const candidates = sides.length > 0 ? sides : refs;
  if (candidates.length > 1) throw severalBackups(basename(path), candidates.map(shortRef));
  if (!candidates[0]) throw noBackupOf(path);
  return candidates[0];
}
