import { shellWord } from '../core/index.js';
import { indexStaysLocked } from './git/branch.js';
import { tryGit } from './git/run-git.js';
import type { Stage } from './git/stage.js';
import type { Tips } from './git/transfer.js';
import type { WorkTree } from './git/work-tree.js';
import type { Remote } from './remote.js';

/** Why a backup in mode `commit` goes to the side branch this time, and what brings it back. */
export interface Diversion {
  reason: string;
  next: string;
  runbook?: string;
}

interface Situation {
  stage: Stage;
  workTree: WorkTree;
  remote: Remote;
  tips: Tips;
  historyHeld: boolean;
}

const LATER = 'and the next backup returns to the branch.';

export const REPOSITORY_BUSY: Diversion = {
  reason: 'another program is using the repository',
  next: `Let it finish, ${LATER} If no git command is running, remove the stale index.lock in the git folder.`,
};

export async function findDiversion({
  stage,
  workTree,
  remote,
  tips,
  historyHeld,
}: Situation): Promise<Diversion | undefined> {
  const { branch, head, unfinished } = workTree;
  if (unfinished)
    return { reason: `a ${unfinished} is in progress`, next: `Finish or abort the ${unfinished}, ${LATER}` };
  if (!branch) return { reason: 'HEAD is detached', next: `Switch to a branch, ${LATER}` };
  if (historyHeld) {
    return {
      reason: 'an unpushed commit holds something that may not leave',
      next: `Take it out of your commits, ${LATER}`,
      runbook: 'file-held',
    };
  }
  const tip = tips.get(`refs/heads/${branch}`);
  if (
    tip &&
    tip !== head &&
    (!head || (await tryGit(stage, ['merge-base', '--is-ancestor', tip, head])).exitCode !== 0)
  ) {
    return diverged(stage, remote, branch);
  }
  return (await indexStaysLocked(stage)) ? REPOSITORY_BUSY : undefined;
}

export function diverged(stage: Stage, remote: Remote, branch: string): Diversion {
  const pull = ['git', '-C', stage.cwd, 'pull', '--rebase', '--autostash', remote.label, branch];
  return {
    reason: `${branch} has moved on at ${remote.label}`,
    next: `Bring the two together: ${pull.map(shellWord).join(' ')}`,
    runbook: 'remote-diverged',
  };
}

export function branchRefused(remote: Remote, branch: string, reason: string): Diversion {
  return {
    reason: `${remote.label} refused the push to ${branch}: ${reason}`,
    next: 'Work on a branch that you may push to, or use mode snapshot.',
  };
}
