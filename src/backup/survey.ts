import type { BackupMode } from '../api/index.js';
import type { Run } from '../core/index.js';
import { type Change, changesFrom, type Edits, stageEdits } from './changes.js';
import { type Difference, diffCommits } from './git/diff.js';
import { configValue } from './git/repository.js';
import { resetStage, type Stage } from './git/stage.js';
import { fetchMissing, listTips, type Tips } from './git/transfer.js';
import { readWorkTree, type WorkTree } from './git/work-tree.js';
import type { Held } from './held.js';
import { listUnpushed, NOTHING_UNPUSHED, screenUnpushed, tipsInclude, type Unpushed } from './history.js';
import type { Job } from './jobs.js';
import { leftOutOf } from './left-out.js';
import type { LfsObjects } from './outgoing.js';
import type { BackupRecord } from './records.js';
import { awaitsCreation, chooseRemote, type Remote, remoteOfAnyBranch } from './remote.js';
import { type Diversion, findDiversion } from './route.js';

/** The repository and the remote as they are now, and what lies between them. */
export interface Survey {
  workTree: WorkTree;
  remote: Remote;
  tips: Tips;
  edits: Edits;
  unpushed: Unpushed;
  /** What keeps the unpushed commits here, by object id. */
  heldHistory: Map<string, Held>;
  lfs: LfsObjects;
  /** Set when the backup goes to the current branch. */
  branch?: string;
  diversion?: Diversion;
  /** The commit to build on. The remote has it, or it is HEAD and passed the screen. */
  base?: string;
  changes: Map<string, Change>;
}

export async function surveyOf(run: Run, stage: Stage, job: Job, record: BackupRecord): Promise<Survey> {
  // The staged index will become the user's, so it must hold nothing from an earlier run.
  if (job.mode === 'commit') resetStage(stage);
  const known = remoteOfAnyBranch(run, stage, job.remote);
  const looking = readWorkTree(stage);
  const choosing = known
    ? Promise.resolve(known)
    : looking.then(({ branch }) => chooseRemote(run, stage, branch, job.remote));
  // The remote is asked while git looks at the files, and while it stores them.
  const asking = choosing.then((remote): Promise<Tips> | Tips =>
    awaitsCreation(remote) ? new Map() : listTips(stage, remote),
  );
  const staging = looking.then(async (workTree) =>
    stageEdits(stage, workTree, job.mode, await leftOutOf(run, stage, job.exclude)),
  );
  const found = Promise.all([choosing, asking, looking]);
  const comparing = found.then((all) => compareWithRemote(stage, ...all, record, job.mode));
  // A failure waits for the rest, so that no git outlives the lock.
  await Promise.allSettled([asking, staging, comparing]);
  const [[remote, tips, workTree], edits, { unpushed, sideToHead }] = [await found, await staging, await comparing];
  const { head } = workTree;

  const lfs: LfsObjects = new Map();
  const heldHistory = await screenUnpushed(run, stage, unpushed, record.suspects, lfs);
  const historyHeld = heldHistory.size > 0;
  const diversion =
    job.mode === 'commit' ? await findDiversion({ stage, workTree, remote, tips, historyHeld }) : undefined;
  const branch = job.mode === 'commit' && !diversion ? workTree.branch : undefined;
  const base = branch ? head : (tips.get(record.sideRef) ?? (historyHeld ? unpushed.base : head));
  const changes = changesFrom(sideToHead ?? (await diffCommits(stage, base, head)), edits);
  return { workTree, remote, tips, edits, unpushed, heldHistory, lfs, branch, diversion, base, changes };
}

async function compareWithRemote(
  stage: Stage,
  remote: Remote,
  tips: Tips,
  { head, branch }: WorkTree,
  record: BackupRecord,
  mode: BackupMode,
): Promise<{ unpushed: Unpushed; sideToHead?: Map<string, Difference> }> {
  // A snapshot builds on the side branch. If that can be compared with HEAD, it is here and need not be asked for.
  const side = mode === 'snapshot' ? tips.get(record.sideRef) : undefined;
  const sideToHead = side ? await diffCommits(stage, side, head).catch(() => undefined) : undefined;
  const inLastBackup = record.success?.head === head && tips.get(record.success?.ref ?? '') === record.success?.commit;
  const pushed = !head || inLastBackup || tipsInclude(tips, head) !== undefined;

  // Git can leave out what lies under a tip only if it has that tip. These are the ones that HEAD is likely to share.
  const upstream = configValue(stage, `branch.${branch}.merge`);
  const related = pushed ? [] : [upstream, 'refs/heads/main', 'refs/heads/master'];
  const needed = [
    ...(sideToHead ? [] : [record.sideRef]),
    ...related,
    ...(pushed && mode === 'snapshot' ? [] : [`refs/heads/${branch}`]),
  ];
  await fetchMissing(stage, remote, new Map([...tips].filter(([ref, oid]) => oid !== head && needed.includes(ref))));
  return { sideToHead, unpushed: pushed ? NOTHING_UNPUSHED : await listUnpushed(stage, head, tips.values()) };
}
