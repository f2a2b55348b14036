import { localTime, Problem } from '../../../core/index.js';
import { DriveError } from '../../../google/index.js';
import { RUN_AGAIN } from '../service.js';

const SETUP = 'google-setup';
const REFUSED = 'sharing-refused';

/** Words a call that did not succeed. Any other error is passed on. */
export function driveProblem(error: unknown): unknown {
  if (!(error instanceof DriveError)) return error;
  const { status, reason, message, mayHaveApplied } = error;
  const said = `Google Drive: ${message.replace(/\.$/, '')}.`;
  const problem = (next: string, runbook?: string): Problem =>
    new Problem({ status: 'failed', message: said, next, runbook });
  if (mayHaveApplied || reason === 'exportSizeLimitExceeded') {
    const next = mayHaveApplied
      ? RUN_AGAIN
      : 'Split the document: Drive exports no more than 10 MB, so it cannot be checked.';
    return new Problem({ status: 'unknown', message: said, next });
  }
  if (status === 0) return problem('Check the network, then run the command again.');
  if (status === 401) return problem('Sign in again: waybill login google --client FILE', SETUP);
  if (status === 429 || /(Rate|rate|daily)LimitExceeded$/.test(reason))
    return problem('Run the command again later. It does only what is missing.');
  if (reason === 'storageQuotaExceeded')
    return problem('Free some space. A service account has none: set `folder` to a shared drive.', SETUP);
  return problem('Check the set-up: waybill doctor', SETUP);
}

export function grantStays(grants: readonly string[]): Problem {
  return new Problem({
    status: 'failed',
    message: `Nothing was uploaded, because it would be readable by ${grants.join('; ')}.`,
    next: 'Remove that access in Drive, make them viewers, or set `folder` to one that they cannot read.',
    runbook: REFUSED,
  });
}

export function historyOpens(grants: readonly string[]): Problem {
  return new Problem({
    status: 'failed',
    message: `Nothing was uploaded, because its earlier versions would be open to an editor: ${grants.join('; ')}.`,
    next: 'Give them only the role Viewer there, or run waybill publish remove and publish it again, which makes a Doc with no history.',
    runbook: REFUSED,
  });
}

export function openInTrash(url: string, grants: readonly string[]): Problem {
  return new Problem({
    status: 'unknown',
    message: `${url} is in the trash, where Drive still lists ${grants.join('; ')}. Whether they can open it there cannot be checked.`,
    next: 'Delete it from the trash for good, or end that access, then run the command again.',
    runbook: REFUSED,
  });
}

export function sharingRefused(refusals: readonly string[]): Problem {
  return new Problem({
    status: 'failed',
    message: `Google refused to share it with ${refusals.join('; ')}`,
    next: 'An address with no Google account can be invited only with --notify. The rerun shares with those who are missing.',
    runbook: REFUSED,
  });
}

export function folderUnusable(id: string): Problem {
  return new Problem({
    status: 'failed',
    message: `The Drive folder ${id} does not exist, is in the trash, or is not visible to this account.`,
    next: 'Check `folder`, and that the account may add to it. A folder made by hand needs a sign-in made after it was set.',
    runbook: SETUP,
  });
}

export function createUnsettled(retryAt: number): Problem {
  return new Problem({
    status: 'unknown',
    message: 'An empty, unshared Doc may have been made, and Drive does not list it yet.',
    next: `Run the command again. It adopts that Doc once it shows, and makes a new one from ${localTime(retryAt + 60_000)}.`,
  });
}

export function otherAccount(url: string): Problem {
  return new Problem({
    status: 'failed',
    message: `${url} was made by another Google account, and this one cannot see it, nor who reads it.`,
    next: 'Sign in with that account, or share the Doc with this one as an editor.',
    runbook: SETUP,
  });
}

export function conversionLost(difference: string): Problem {
  return new Problem({
    status: 'failed',
    message: `The Doc's text is not what was uploaded: ${difference.replace(/\.$/, '')}. No viewer was added.`,
    next: 'Run the command again. If it stays so, simplify that part of the document.',
  });
}

export function listingUnsound(): Problem {
  return new Problem({
    status: 'unknown',
    message: "Drive's list of who can read it lacks even the publishing account, so it proves nothing.",
    next: 'Run the command again.',
  });
}
