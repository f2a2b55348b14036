import type { Run } from '../../../core/index.js';
import type { Api } from './api.js';
import { plainSpelling } from './logins.js';
import { STRANGER } from './survey.js';

/** A directory may cut a list off at this length. */
const MOST_LISTED = 500;

/** Tells, once for each login, whether the wiki surely has no such user. It takes a rule for any login at all. */
export function nobodysAt(run: Run, api: Api): (login: string) => Promise<boolean> {
  const asked = new Map<string, Promise<boolean>>();

  /** Undefined if the list proves nothing. */
  async function isListed(login: string): Promise<boolean | undefined> {
    const plain = plainSpelling(login);
    // Each kind of user store reads a filter in its own way, but all find a run of letters.
    const [part] = plain.split(/[._-]/).sort((a, b) => b.length - a.length);
    const listed = part ? await api.loginsWith(part) : undefined;
    if (listed?.some((other) => plainSpelling(other) === plain)) return true;
    return listed && listed.length < MOST_LISTED ? false : undefined;
  }

  async function isNobodys(login: string): Promise<boolean> {
    const listed = await isListed(login);
    if (listed) return false;
    // A wiki with several stores lists one of them. A login that has more rights than a stranger is in another.
    const [level, strangers] = await Promise.all([login, STRANGER].map((one) => api.levelOf(STRANGER, one)));
    if (level !== strangers) return false;
    // The control: a list that lacks the publishing account too is not of this wiki's users.
    if (listed === false && (await isListed(api.self))) return true;
    run.warn(
      `DokuWiki's User Manager gives no list of users, so the login ${login} could not be checked for a misspelling.`,
    );
    return false;
  }

  return (login) => {
    const answer = asked.get(login) ?? isNobodys(login);
    asked.set(login, answer);
    return answer;
  };
}
