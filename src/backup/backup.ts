import pMap from 'p-map';
import type { BackupItem, BackupOptions, Receipt } from '../api/index.js';
import { type Run, runCommand } from '../core/index.js';
import { deliver } from '../delivery/index.js';
import { withLock } from '../system/index.js';
import { backupDelivery } from './delivery.js';
import { finishMove } from './git/branch.js';
import { GitFailure } from './git/failure.js';
import { findRepository, initRepository, type Repository } from './git/repository.js';
import { lastingStage, resetStage, throwawayStage } from './git/stage.js';
import { type Job, jobsFor } from './jobs.js';
import { gitStopped } from './problems.js';
import { type BackupRecord, findRecords, saveRecord } from './records.js';
import { sideRefOf } from './remote.js';

const LONGEST_WAIT_MS = 30 * 60_000;

export function backup(options: BackupOptions = {}): Promise<Receipt<BackupItem>> {
  return runCommand('backup', options, async (run) => {
    const jobs = await jobsFor(run, options);
    // Each repository is a delivery of its own, so that one that fails or waits holds up no other.
    const results = await pMap(jobs, (job) => backUpFolder(run, job, Boolean(options.init)), { concurrency: 4 });
    return { items: results.flat() };
  });
}

async function backUpFolder(run: Run, job: Job, init: boolean): Promise<BackupItem[]> {
  try {
    const found = await findRepository(run, job.path, init);
    if (!found && run.dryRun)
      return [{ target: job.path, status: 'planned', summary: 'make it a repository, and back it up' }];
    const repository = found ?? (await initRepository(run, job.path));
    return await withLock(run, `the backup of ${repository.cwd}`, LONGEST_WAIT_MS, () =>
      backUpAndRecord(run, repository, job),
    );
  } catch (error) {
    return [failure(run, job, error)];
  }
}

async function backUpAndRecord(run: Run, repository: Repository, job: Job): Promise<BackupItem[]> {
  const { path, cwd: root } = repository;
  const [known] = await findRecords(run, path);
  const record: BackupRecord = {
    items: [],
    suspects: [],
    ...known,
    path,
    root,
    sideRef: known?.sideRef ?? sideRefOf(run, repository),
  };
  const stage = run.dryRun ? throwawayStage(run, repository) : lastingStage(repository);
  const attempt = async (): Promise<BackupItem[]> =>
    (await deliver(run, backupDelivery(run, stage, job, record))).items;

  const items = await finishMove(stage)
    .then(attempt)
    .catch((error) => {
      if (!(error instanceof GitFailure)) throw error;
      // A file may have changed while git read it, or git has pruned a blob that the staged index still names.
      resetStage(stage);
      return attempt();
    })
    .catch((error) => [failure(run, job, error), ...record.items.filter(({ status }) => status === 'held')]);
  if (!run.dryRun && gist(record, run.secrets.value(items)) !== (known && gist(known, known.items)))
    await saveRecord(run, record, items);
  return items;
}

/** What the record says, less what differs between a run and its `unchanged` rerun. */
function gist({ success, suspects }: BackupRecord, items: readonly BackupItem[]): string {
  const results = items.map(({ status, path, reason, diverted }) => [
    status === 'unchanged' ? 'done' : status,
    path,
    reason,
    diverted,
  ]);
  const fine = items.every(({ status }) => status === 'done' || status === 'unchanged' || status === 'held');
  return JSON.stringify([success?.commit, success?.head, success?.remote, suspects, results, fine || Date.now()]);
}

function failure(run: Run, job: Job, error: unknown): BackupItem {
  return { target: job.path, ...run.explain(gitStopped(error)) };
}
