import { rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { count, type Run } from '../core/index.js';
import { moveBranch } from './git/branch.js';
import { type NewCommit, writeCommit } from './git/commit.js';
import type { Entry } from './git/diff.js';
import { git } from './git/run-git.js';
import type { Stage } from './git/stage.js';
import { type PushResult, push, pushLfsObjects } from './git/transfer.js';
import type { BackupRecord } from './records.js';
import { prepareHomeRemote } from './remote.js';
import { branchRefused, type Diversion, diverged, REPOSITORY_BUSY } from './route.js';
import type { Survey } from './survey.js';

export interface Saved {
  ref: string;
  commit: string;
  /** The user's commit that this backup contains. */
  head?: string;
  push: PushResult;
  diversion?: Diversion;
}

type Entries = ReadonlyMap<string, Entry | undefined>;

/** Commits the entries and pushes them: to the branch if the survey says so and it can be done, else to the side branch. */
export async function save(
  run: Run,
  stage: Stage,
  survey: Survey,
  entries: Entries,
  record: BackupRecord,
): Promise<Saved> {
  const { remote, branch, workTree, unpushed, heldHistory } = survey;
  const { sideRef } = record;
  const keepAt = `refs/waybill/${basename(sideRef)}`;
  // Only a run that holds the lock writes this ref, so a lock on it is from one that was killed.
  rmSync(join(stage.commonDir, `${keepAt}.lock`), { force: true });
  await prepareHomeRemote(run, stage, remote, branch ? `refs/heads/${branch}` : sideRef);

  const leaving = new Set([...entries.values()].map((entry) => entry?.oid));
  const withHistory = heldHistory.size === 0;
  const lfs = [...survey.lfs].filter(([blob]) => leaving.has(blob) || (withHistory && unpushed.objects.has(blob)));
  await pushLfsObjects(
    stage,
    remote,
    lfs.map(([, oid]) => oid),
  );

  async function snapshot(
    content: Pick<NewCommit, 'entries' | 'tree'>,
    base: string | undefined,
    head: string | undefined,
  ): Promise<Saved> {
    const alreadyUnder = base === record.success?.commit && head === record.success?.head;
    const parents = [...new Set([base, alreadyUnder ? undefined : head].filter((parent) => parent !== undefined))];
    const message = `Snapshot of ${workTree.branch ?? 'a detached HEAD'} on ${hostname()} [skip ci]`;
    const commit = await writeCommit(stage, { ...content, message, parents, keepAt });
    return { ref: sideRef, commit, head, push: await push(stage, remote, commit, sideRef) };
  }
  if (!branch)
    return {
      ...(await snapshot({ entries }, survey.base, withHistory ? workTree.head : undefined)),
      diversion: survey.diversion,
    };

  let commit = workTree.head as string;
  let diversion: Diversion | undefined;
  if (entries.size > 0) {
    const message = `Back up ${count(entries.size, 'file')} from ${hostname()}`;
    commit = await writeCommit(stage, { message, parents: workTree.head ? [workTree.head] : [], entries, keepAt });
    // A held file was staged like the rest. In the user's index it goes back to what the commit has.
    const held = [...survey.changes]
      .filter(([path]) => !entries.has(path))
      .map(([path, { before }]) => [path, before] as const);
    if (!(await moveBranch(stage, { branch, from: workTree.head, to: commit }, new Map(held))))
      diversion = REPOSITORY_BUSY;
  }
  if (!diversion) {
    const ref = `refs/heads/${branch}`;
    const result = await push(stage, remote, commit, ref);
    if (result.outcome === 'pushed' || result.outcome === 'broken') return { ref, commit, head: commit, push: result };
    diversion =
      result.outcome === 'diverged' ? diverged(stage, remote, branch) : branchRefused(remote, branch, result.reason);
  }

  const sideTip = survey.tips.get(sideRef);
  if (sideTip && sideTip === record.success?.commit && commit === record.success.head && entries.size === 0) {
    return { ref: sideRef, commit: sideTip, head: commit, push: { outcome: 'pushed', reason: '' }, diversion };
  }
  const tree = (await git(stage, ['rev-parse', `${commit}^{tree}`])).trim();
  return { ...(await snapshot({ tree, entries: new Map() }, sideTip, commit)), diversion };
}
