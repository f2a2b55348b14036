import type { BackupStatusItem, BackupStatusOptions } from '../api/index.js';
import { count, localTime, type Outcome, type Problem, type Run, shellWord } from '../core/index.js';
import { changesFrom, stageEdits } from './changes.js';
import { diffCommits } from './git/diff.js';
import { findRepository, type Repository } from './git/repository.js';
import { git, readable } from './git/run-git.js';
import { throwawayStage } from './git/stage.js';
import { readWorkTree } from './git/work-tree.js';
import { enclosingRepository, type Job, jobsFor } from './jobs.js';
import { leftOutOf } from './left-out.js';
import { notCompared, nothingSaved } from './problems.js';
import { type BackupRecord, findRecords } from './records.js';
import { shortRef } from './remote.js';
import { isUnderWay } from './turns.js';

/** Each folder's last result, and what has changed in it since. It asks no remote. */
export async function statusOf(run: Run, options: BackupStatusOptions): Promise<Outcome<BackupStatusItem>> {
  const records = await findRecords(run);
  const jobs = await jobsFor(run, options);
  if ([options.dirs ?? []].flat().length === 0) {
    const known = [...jobs.filter(({ registered }) => registered), ...records].map(({ path }) => path);
    if (known.length > 0) jobs.splice(0, jobs.length, ...(await jobsFor(run, { dirs: known })));
  }
  const items: BackupStatusItem[] = [];
  for (const job of jobs) items.push(...(await folderStatus(run, job)));
  return { items };
}

async function folderStatus(run: Run, job: Job): Promise<BackupStatusItem[]> {
  const target = job.path;
  // Asked before the record is read, so that a run that ends in between is not taken for one that was killed.
  const running = await isUnderWay(run, target, enclosingRepository(target));
  const [record] = await findRecords(run, target);
  const [last, ...held] = record?.items ?? [];
  let unreadable: Problem | undefined;
  const unpushed = await unpushedIn(run, job, record).catch((error) => {
    unreadable = notCompared(target, error);
    return undefined;
  });
  const success = record?.success;

  const waiting =
    unpushed &&
    [
      unpushed.files > 0 && count(unpushed.files, 'file'),
      unpushed.commits > 0 && count(unpushed.commits, 'commit'),
    ].filter(Boolean);
  const summary = [
    success
      ? `last backed up ${localTime(success.at)}, to ${shortRef(success.ref)} at ${success.remote}`
      : 'never backed up',
    waiting ? `unpushed: ${waiting.join(' and ') || 'nothing'}` : 'what is unpushed cannot be told',
    ...(last?.diverted ? [`on the side branch because ${last.diverted}`] : []),
  ].join('\n');
  const facts = {
    target,
    summary,
    unpushed,
    id: success?.commit,
    ref: success?.ref,
    last_success: success && new Date(success.at).toISOString(),
  };

  if (running) return [{ ...facts, status: 'started', summary: `a backup is under way\n${summary}` }, ...held];
  if (!last) return [{ ...facts, status: 'unknown', next: `Back it up: waybill backup ${shellWord(target)}` }];
  if (last.status !== 'done' && last.status !== 'unchanged') return [{ ...last, ...facts }, ...held];
  const doubt = success ? unreadable : nothingSaved(target, held.length > 0);
  return [doubt ? { ...facts, ...run.explain(doubt) } : { ...last, ...facts, status: 'done' }, ...held];
}

async function unpushedIn(run: Run, job: Job, record: BackupRecord | undefined): Promise<BackupStatusItem['unpushed']> {
  const stage = throwawayStage(run, (await findRepository(run, job.path, false)) as Repository);
  const workTree = await readWorkTree(stage);
  const { head } = workTree;
  const saved = record?.success?.commit;
  const edits = await stageEdits(stage, workTree, job.mode, await leftOutOf(run, stage, job.exclude));
  const held = new Set(record?.items.map(({ path }) => path));
  const changed = [...changesFrom(await diffCommits(stage, saved ?? head, head), edits).keys()].filter(
    (path) => !held.has(readable(path)),
  );
  const commits = head
    ? await git(stage, ['rev-list', '--count', head, '--not', '--remotes', ...(saved ? [saved] : [])])
    : 0;
  return { files: changed.length, commits: Number(commits) };
}
