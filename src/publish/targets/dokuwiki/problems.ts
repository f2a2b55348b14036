import { invalid, Problem, shellWord } from '../../../core/index.js';
import type { Person } from '../../../people/index.js';

export const runbook = 'dokuwiki-setup';
const failed = (message: string, next: string): Problem => new Problem({ status: 'failed', message, next, runbook });

const RULES_UNWRITABLE = 'Check that its web server may write to conf/acl.auth.php.';
const REMEDIES: Record<string, string> = {
  'plugin.acl.addAcl': RULES_UNWRITABLE,
  'plugin.acl.delAcl': RULES_UNWRITABLE,
  'wiki.putPage': "The text may hold a word from the wiki's wordblock list.",
  'wiki.putAttachment': 'Check that the image is whole, and that the wiki takes files of its kind and size.',
};

/** The wiki answered a call with a no. */
export class Refused extends Problem {
  readonly httpStatus: number;

  constructor(method: string, httpStatus: number, reason = httpStatus === 200 ? '' : `HTTP ${httpStatus}`) {
    super({
      status: 'failed',
      message: `DokuWiki refused ${method}${reason && `: ${reason.slice(0, 200).replace(/\.$/, '')}`}.`,
      next:
        httpStatus === 413
          ? "Make the page or image smaller, or raise the web server's limit on a request."
          : (REMEDIES[method] ?? 'Check the set-up: waybill doctor'),
      runbook,
    });
    this.httpStatus = httpStatus;
  }
}

export function tooBusy(): Problem {
  return failed(
    'DokuWiki answered HTTP 429 for too long.',
    'Run the command again later. It does only what is missing.',
  );
}

export function beingEdited(page: string): Problem {
  return failed(
    `Someone has ${page} open in the wiki's editor, so its text was left as it is.`,
    'Run the command again once they have saved or cancelled. An abandoned editor lets go after 15 minutes by default.',
  );
}

export function historyOpen(readers: readonly string[]): Problem {
  return failed(
    `The page is deleted, but its old revisions can still be read by ${readers.join('; ')}.`,
    "End that access in the wiki's Access Control List Management, or in the plugin that gives it, then run the command again.",
  );
}

export function notAnApi(status: number): Problem {
  return status >= 300 && status < 400
    ? failed('The address redirects, and the password is sent to no other.', 'Set `url` to where it leads.')
    : failed(
        `What answers at lib/exe/xmlrpc.php (HTTP ${status}) is not DokuWiki's API.`,
        'Set `url` to the folder that holds doku.php, and check that PHP has its XML extension.',
      );
}

export function apiOff(): Problem {
  return failed("DokuWiki's remote API is switched off.", 'In its Configuration Settings, turn on `remote`.');
}

export function tooOld(version: number): Problem {
  return failed(`This DokuWiki has API ${version}, and waybill needs 11.`, 'Upgrade it to 2022-07-31 or later.');
}

export function noAccessControl(): Problem {
  return failed(
    'This DokuWiki has no access control, so everyone can read every page there.',
    'In its conf/local.php, turn on `useacl`.',
  );
}

export function accountUnfit(user: string, notSignedIn: boolean): Problem {
  return notSignedIn
    ? failed(
        `DokuWiki did not sign ${user} in.`,
        'Check `user` and `password`, that `useacl` is on, and that its web server passes on the Authorization header.',
      )
    : failed(
        `${user} may not set access rules at this DokuWiki, so a page could not be kept to its viewers.`,
        'Name the account in its `superuser` and `remoteuser` settings, and keep its ACL plugin enabled.',
      );
}

export function notALogin({ name, email }: Person, target: string): Problem {
  return invalid(
    `The account of ${name} at ${target} is a group or a wildcard to DokuWiki, not one person's login.`,
    `waybill people add ${shellWord(name)} ${shellWord(email)} --account ${shellWord(`${target}=LOGIN`)}`,
  );
}

export function loginsUnmatched(logins: readonly string[]): Problem {
  return failed(
    `DokuWiki does not let ${logins.join(', ')} read it, although a rule says so.`,
    "In the settings, write each account exactly as the wiki's User Manager shows it.",
  );
}

export function noSuchLogins(logins: readonly string[]): Problem {
  return failed(
    `DokuWiki has no user ${logins.join(', ')}. No rule was set for that login, since whoever registers it would read the page.`,
    "In the settings, write each account as the wiki's User Manager shows it, or add the user there first.",
  );
}

export function pageTaken(namespace: string): Problem {
  return failed(
    `${namespace} holds a page or file that this ledger did not publish, so it was left alone.`,
    'Publish from the home that made it, delete it there, or give this document another address with --id.',
  );
}

export function readersStay(readers: readonly string[]): Problem {
  return failed(
    `Nothing was uploaded, because it would be readable by ${readers.join('; ')}.`,
    "End that access in the wiki's Access Control List Management, or in the plugin that gives it.",
  );
}

export function openToNobody(): Problem {
  return failed(
    'Its text is served without a sign-in, although its rules forbid that.',
    'Look for a cache or proxy in front of the wiki, or a plugin, that gives it out.',
  );
}

export function badNamespace(target: string): Problem {
  const setting = `publish.targets.${target}.namespace`;
  return invalid(
    `${setting} may hold only a-z and 0-9, with single _, - or : between them, up to 100 in all.`,
    `waybill config set ${shellWord(setting)} team:docs`,
  );
}
