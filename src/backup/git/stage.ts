import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { digest, makeFolder, type Run } from '../../core/index.js';
import { temporaryFolder } from '../../system/index.js';
import { type Difference, rawDiff } from './diff.js';
import { emptyTree, type Repository } from './repository.js';
import { git, toBytes } from './run-git.js';

/** A repository with an index of waybill's own, in which files are turned into blobs without touching the user's. */
export interface Stage extends Repository {
  /** The folder of that index. */
  stageDir: string;
  /** Whether it looks at the files that the user has told git to overlook. */
  unmarks?: boolean;
}

const UNMARKING = 'unmarking';

/** A stage that writes to the repository. Its index outlives the run, so a file that has not changed is not read again. */
export function lastingStage(run: Run, repository: Repository): Stage {
  const stageDir = lastingFolder(run, repository);
  makeFolder(stageDir);
  return { ...repository, stageDir };
}

/** One for each home, since the lock that makes runs take turns is in the home. */
function lastingFolder({ home }: Run, { gitDir }: Repository): string {
  return join(gitDir, 'waybill', digest(home).slice(0, 8));
}

/** A stage for looking only: new objects go to a temporary folder. */
export function throwawayStage(run: Run, repository: Repository): Stage {
  const stageDir = temporaryFolder(run);
  mkdirSync(join(stageDir, 'info'));
  writeFileSync(join(stageDir, 'info/alternates'), `${join(repository.commonDir, 'objects')}\n`);
  // Starting from the lasting stage spares reading every file that has changed since HEAD.
  const lasting = lastingFolder(run, repository);
  if (existsSync(join(lasting, 'source'))) {
    copyFileSync(join(lasting, 'source'), join(stageDir, 'source'));
    copyIndex(join(lasting, 'index'), join(stageDir, 'index'));
  }
  return { ...repository, stageDir, env: { ...repository.env, GIT_OBJECT_DIRECTORY: stageDir } };
}

/** A second index, in which those marks can be taken off. The first may become the user's, and has to keep them. */
export function unmarkingStage(stage: Stage): Stage {
  const stageDir = join(stage.stageDir, UNMARKING);
  makeFolder(stageDir);
  return { ...stage, stageDir, unmarks: true };
}

export function stagedIndex(stage: Stage): string {
  return join(stage.stageDir, 'index');
}

export function onStagedIndex(stage: Stage): Stage {
  return { ...stage, env: { ...stage.env, GIT_INDEX_FILE: stagedIndex(stage) } };
}

/** Makes the next `stageFiles` start from the user's index. */
export function resetStage(stage: Stage): void {
  for (const name of ['source', 'index', 'index.lock', UNMARKING])
    rmSync(join(stage.stageDir, name), { force: true, recursive: true });
}

/** Whether the user's index is still the one that the stage was copied from. */
export function stageIsCurrent(stage: Stage): boolean {
  const source = join(stage.stageDir, 'source');
  return existsSync(source) && readFileSync(source, 'utf8') === userIndexStamp(stage);
}

/** Stores these files as blobs, and gives the differences from HEAD. Only those of these paths are up to date. */
export async function stageFiles(
  stage: Stage,
  head: string | undefined,
  present: readonly string[],
  deleted: readonly string[],
): Promise<Map<string, Difference>> {
  // The run lock is held, so a lock here was left by a run that was killed.
  if (!stageIsCurrent(stage) || existsSync(`${stagedIndex(stage)}.lock`)) copyUserIndex(stage);
  const staged = onStagedIndex(stage);
  const update = async (flags: readonly string[], paths: readonly string[]): Promise<void> => {
    if (paths.length === 0) return;
    await git(staged, ['update-index', ...flags, '-z', '--stdin'], { input: toBytes(`${paths.join('\0')}\0`) });
  };
  if (stage.unmarks) for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) await update([flag], present);
  // By force, since an ignored file that the user took out of the index is still on disk.
  await update(['--force-remove'], deleted);
  await update(['--add', '--remove', '--replace'], present);
  return rawDiff(staged, ['diff-index', '--cached', head ?? emptyTree(stage)]);
}

function copyUserIndex(stage: Stage): void {
  resetStage(stage);
  const stamp = userIndexStamp(stage);
  copyIndex(join(stage.gitDir, 'index'), stagedIndex(stage));
  writeFileSync(join(stage.stageDir, 'source'), stamp);
}

function copyIndex(from: string, to: string): void {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  copyFileSync(from, to);
  // Git trusts an entry that is older than its index. With a new time it would miss an edit made just after `add`.
  utimesSync(to, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

function userIndexStamp({ gitDir }: Repository): string {
  const stats = statSync(join(gitDir, 'index'), { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.mtimeNs} ${stats.size}` : 'none';
}
