import { errorText, invalid, Problem, shellWord, toProblem } from '../core/index.js';
import { GitFailure } from './git/failure.js';

export function gitMissing(): Problem {
  return new Problem({
    status: 'failed',
    message: 'git is not installed, or not on PATH.',
    next: 'Install git 2.29 or later.',
  });
}

/** Whatever stopped a backup on this side of the push. */
export function gitStopped(error: unknown): Problem {
  if (!(error instanceof GitFailure)) return toProblem(error);
  const next = /No space left|Out of diskspace|File too large|quota/i.test(error.message)
    ? 'Free some disk space.'
    : 'Check that `git status` works there.';
  return new Problem({
    status: 'failed',
    message: `${error.message}.`,
    next: `${next} The next backup catches up.`,
    cause: error,
  });
}

export function noSuchFolder(dir: string): Problem {
  return invalid(
    `${dir} is not a folder.`,
    'Check the path. If it moved, correct it under backup.repos in the settings.',
  );
}

export function notARepository(dir: string): Problem {
  return invalid(
    `${dir} is not in the work tree of a git repository.`,
    `Make it one: waybill backup ${shellWord(dir)} --init`,
  );
}

export function folderIgnored(dir: string, top: string): Problem {
  return invalid(
    `The repository at ${top} ignores ${dir}, so nothing in it would be saved.`,
    `Give it a repository of its own: waybill backup ${shellWord(dir)} --init`,
  );
}

export function unknownRemote(name: string, top: string): Problem {
  return invalid(
    `The settings name the remote ${name}, which ${top} does not have.`,
    `Add it: git -C ${shellWord(top)} remote add ${shellWord(name)} URL`,
  );
}

export function remoteUnreachable(remote: string, complaint: string): Problem {
  return new Problem({
    status: 'failed',
    message: `${remote} cannot be reached: ${complaint}.`,
    next: 'Check the address and the network, and that git can sign in there without asking. The next backup catches up.',
  });
}

export function notPushed(remote: string, reason: string): Problem {
  return new Problem({
    status: 'failed',
    message: `The push to ${remote} did not go through: ${reason.trim()}.`,
    next: 'Deal with that, then run the backup again. Your files are untouched.',
  });
}

export function notConfirmed(cause: unknown): Problem {
  return new Problem({
    status: 'unknown',
    message: `The push could not be read back. ${errorText(cause)}`,
    next: 'Run the backup again: it looks first, and pushes only what is missing.',
    cause,
  });
}

export function pushUnderWay(): Problem {
  return new Problem({
    status: 'unknown',
    message: 'The last backup was stopped before it could confirm its push.',
    next: 'Run it again: waybill backup',
  });
}

export function nothingSaved(dir: string, allHeld: boolean): Problem {
  return new Problem({
    status: 'unknown',
    message: allHeld ? 'Every file in it was held, so there is no backup.' : 'It had no file to save.',
    next: `${allHeld ? 'Deal with the held files' : 'Add one'}, then run: waybill backup ${shellWord(dir)}`,
  });
}

export function notCompared(dir: string, cause: unknown): Problem {
  return new Problem({
    status: 'unknown',
    message: `It cannot be compared with its last backup. ${errorText(cause)}`,
    next: `If its files are lost: waybill backup restore ${shellWord(dir)} --to NEW_FOLDER`,
    cause,
  });
}

export function publicRemoteQuestion(remote: string, dir: string, exposure: 'public' | 'unknown'): string {
  const finding =
    exposure === 'public'
      ? `Anyone can read ${remote} without signing in`
      : `Whether ${remote} is private could not be found out`;
  return `${finding}, and a backup holds unfinished work. To settle where it goes for good: waybill backup add ${shellWord(dir)} --remote NAME_OR_URL`;
}

export function noBackupOf(path: string): Problem {
  return invalid(
    `No backup of ${path} is known.`,
    "`waybill backup status` lists the folders. On a new machine, give the remote's address in place of the folder.",
  );
}

export function backupGone(path: string, branch: string, others: readonly string[]): Problem {
  return new Problem({
    status: 'failed',
    message: `The last backup of ${path} went to ${branch}, which the remote no longer has.`,
    next:
      others.length > 0
        ? `Back it up again, or choose another branch with --at: ${others.slice(0, 20).join(', ')}`
        : 'Back it up again.',
  });
}

export function severalBackups(name: string, branches: readonly string[]): Problem {
  return invalid(
    `The remote of ${name} has several backups: ${branches.slice(0, 20).join(', ')}.`,
    'Choose one with --at BRANCH.',
  );
}

export function noSuchRevision(at: string): Problem {
  return invalid(
    `The backup has nothing at ${at}.`,
    'Give --at a commit id, a branch, a date such as 2027-01-31, or HEAD~1 for the one before the latest.',
  );
}

export function destinationTaken(to: string): Problem {
  return invalid(
    `${to} already holds other files, and a restore overwrites nothing.`,
    'Give --to a new or empty folder.',
  );
}
