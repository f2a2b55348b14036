import { existsSync, linkSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../../core/index.js';
import { identityOf } from './commit.js';
import type { Entry } from './diff.js';
import { git, toBytes, tryGit } from './run-git.js';
import { onStagedIndex, resetStage, type Stage, stagedIndex, stageIsCurrent } from './stage.js';

export interface BranchMove {
  branch: string;
  from?: string;
  to: string;
}

/** An editor's background `git status` holds the lock for a moment. */
const LOCK_PATIENCE_MS = 500;

export async function indexStaysLocked({ gitDir }: Stage): Promise<boolean> {
  const deadline = performance.now() + LOCK_PATIENCE_MS;
  while (existsSync(join(gitDir, 'index.lock'))) {
    if (performance.now() > deadline) return true;
    await sleep(25);
  }
  return false;
}

/**
 * Moves the branch and makes the staged index the user's, with `corrections` for paths where it is not yet right.
 * Gives false, having changed nothing, if the user or another program used the repository in the meantime.
 *
 * The staged index is hard-linked as `index.lock`. That takes git's lock, and marks it as waybill's own for `finishMove`.
 */
export async function moveBranch(
  stage: Stage,
  move: BranchMove,
  corrections: ReadonlyMap<string, Entry | undefined>,
): Promise<boolean> {
  if (corrections.size > 0) {
    const none = { mode: '0', oid: '0'.repeat(move.to.length) };
    const lines = [...corrections].map(([path, { mode, oid } = none]) => `${mode} ${oid}\t${path}\0`);
    await git(onStagedIndex(stage), ['update-index', '-z', '--index-info'], { input: toBytes(lines.join('')) });
  }
  writeFileSync(journalOf(stage), JSON.stringify(move));
  try {
    await indexStaysLocked(stage);
    linkSync(stagedIndex(stage), join(stage.gitDir, 'index.lock'));
  } catch (error) {
    rmSync(journalOf(stage));
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
  const { name, email } = identityOf(stage, 'committer');
  const env = { GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
  const args = ['update-ref', '-m', 'waybill backup', `refs/heads/${move.branch}`, move.to, move.from ?? ''];
  const untouched =
    stageIsCurrent(stage) &&
    (await git(stage, ['branch', '--show-current'])) === Buffer.from(`${move.branch}\n`).toString('latin1');
  const moved = untouched && (await tryGit(stage, args, { env })).exitCode === 0;
  releaseIndex(stage, moved);
  return moved;
}

/** Completes or undoes a move that a killed run left half done. Another program's lock is never touched. */
export async function finishMove(stage: Stage): Promise<void> {
  if (!existsSync(journalOf(stage))) return;
  const inode = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  const lock = inode(join(stage.gitDir, 'index.lock'));
  if (lock === undefined || lock !== inode(stagedIndex(stage))) {
    // The staged index may by now be the user's own file under a second name.
    resetStage(stage);
    rmSync(journalOf(stage));
    return;
  }
  const move: BranchMove = JSON.parse(readFileSync(journalOf(stage), 'utf8'));
  rmSync(join(stage.gitDir, 'HEAD.lock'), { force: true });
  rmSync(join(stage.commonDir, 'refs/heads', `${move.branch}.lock`), { force: true });
  releaseIndex(stage, (await tryGit(stage, ['rev-parse', '--verify', 'HEAD'])).output.trim() === move.to);
}

function releaseIndex(stage: Stage, moved: boolean): void {
  const lock = join(stage.gitDir, 'index.lock');
  if (moved) renameSync(lock, join(stage.gitDir, 'index'));
  else rmSync(lock);
  resetStage(stage);
  rmSync(journalOf(stage));
}

function journalOf(stage: Stage): string {
  return join(stage.stageDir, 'move.json');
}
