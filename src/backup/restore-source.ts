import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { BackupRestoreOptions } from '../api/index.js';
import { errorText, parseMoment, type Run, realPath, resolvePath } from '../core/index.js';
import type { Repository } from './git/repository.js';
import { git, tryGit } from './git/run-git.js';
import { fetchMissing, listTips, type Tips } from './git/transfer.js';
import { backupGone, noBackupOf, noSuchRevision, severalBackups } from './problems.js';
import { type BackupRecord, findRecords } from './records.js';
import { type Remote, shortRef } from './remote.js';
import { isRemote, reach } from './restore-reach.js';

/** A backup, fetched into a repository. `prefix` is the backed-up folder within it. */
export interface Source {
  repository: Repository;
  remote: Remote;
  commit: string;
  prefix: string;
}

const DATE = /^\d{4}-\d\d-\d\d([ T].*)?$/;

/** `from` is a folder that was backed up, there or not, or a clone; on a new machine it may be the remote itself. */
export async function findSource(
  run: Run,
  { dir: from, at }: BackupRestoreOptions,
  ownIsBroken: boolean,
): Promise<Source> {
  // git would make some time of any text, such as 3 p.m. written in Korean, and restore another backup than was meant.
  const seconds = at && DATE.test(at) ? Math.max(1, Math.floor(parseMoment(at, '--at', 'end') / 1000)) : undefined;
  const path =
    /^[^/]+:/.test(from) && !existsSync(resolvePath(run.cwd, from, run.env))
      ? from
      : realPath(resolvePath(run.cwd, from, run.env));
  const [record] = isRemote(path) ? [] : await findRecords(run, path).catch((error) => withoutRecords(run, error));
  const { repository, remote } = await reach(run, path, record, ownIsBroken);
  const tips = await listTips(repository, remote);

  const [, name = '', steps = ''] = /^([^~^]*)(.*)$/s.exec(at && !DATE.test(at) ? at : '') ?? [];
  const wantsLatest = name === '' || name === 'HEAD';
  const ref = wantsLatest
    ? (recordedRef(path, tips, record) ?? (await onlyCandidate(repository, remote, path, tips)))
    : `refs/heads/${shortRef(name)}`;
  const tip = tips.get(ref);
  await fetchMissing(repository, remote, tip ? new Map([[ref, tip]]) : tips);
  const prefix = record ? record.path.slice(record.root.length + 1) : repository.prefix;
  if (tip && !at) return { repository, remote, commit: tip, prefix };
  const args = seconds
    ? ['rev-list', '-1', '--first-parent', `--before=@${seconds} +0000`, `${tip}`]
    : ['rev-parse', '--verify', '--end-of-options', `${tip ?? name}${steps}^{commit}`];
  const { exitCode, output } = await tryGit(repository, args);
  if (exitCode !== 0 || output === '') throw noSuchRevision(at ?? ref);
  return { repository, remote, commit: output.trim(), prefix };
}

function withoutRecords(run: Run, error: unknown): BackupRecord[] {
  run.warn(`${errorText(error)} The restore goes by what the remote has.`);
  return [];
}

function recordedRef(path: string, tips: Tips, record: BackupRecord | undefined): string | undefined {
  const ref = record?.success?.ref;
  if (ref && !tips.has(ref)) throw backupGone(path, shortRef(ref), [...tips.keys()].map(shortRef));
  return ref;
}

/**
 * With no record to go by, only one candidate will do: a guess could give back another machine's files, or old ones.
 * A side branch rules out the other branches unless they are newer, as they are once mode `commit` has returned to them.
 */
async function onlyCandidate(repository: Repository, remote: Remote, path: string, tips: Tips): Promise<string> {
  const refs = [...tips.keys()];
  const sides = refs.filter((ref) => ref.startsWith('refs/heads/waybill/'));
  const candidates = sides.length > 0 ? sides : refs;
  if (sides.length === 1 && refs.length > 1) {
    await fetchMissing(repository, remote, tips);
    const input = `${[...tips.values()].join('\n')}\n`;
    const listing = await git(repository, ['rev-list', '--no-walk', '--timestamp', '--stdin'], { input });
    const times = new Map([...listing.matchAll(/(\d+) (\w+)/g)].map(([, time, oid]) => [oid, Number(time)]));
    const timeOf = (ref = ''): number => times.get(tips.get(ref)) ?? 0;
    candidates.push(...refs.filter((ref) => timeOf(ref) > timeOf(sides[0])));
  }
  if (candidates.length > 1) throw severalBackups(basename(path), candidates.map(shortRef));
  if (!candidates[0]) throw noBackupOf(path);
  return candidates[0];
}
