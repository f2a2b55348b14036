import { type Api, READ, type Rule } from './api.js';
import { isLogin, plainSpelling } from './logins.js';
import { loginsUnmatched, Refused } from './problems.js';
import { pageIn } from './state.js';
import { type Circle, EVERYONE, type Survey, stillHolds, survey } from './survey.js';

/** The rules of one document's namespace. */
export interface Access {
  /** The last survey, until a change outdates it. */
  look(): Promise<Survey>;
  /** Closes a namespace that has no rules yet. */
  closeNew(): Promise<void>;
  /** Removes every reader too many, and gives those whom the wiki, asked just now, still lets in. */
  narrow(): Promise<string[]>;
  /** Closes the page itself to everyone, by a rule that outranks any on its namespace. */
  sealPage(): Promise<void>;
  /** Lets in each of the logins but these. */
  grant(except: readonly string[]): Promise<void>;
}

export function accessTo(api: Api, circle: Circle): Access {
  const { namespace, logins } = circle;
  const scope = `${namespace}:*`;
  let last: Survey | undefined;

  async function look(): Promise<Survey> {
    last ??= await survey(api, circle);
    return last;
  }

  /** Grants go before denials, since a denial on the page may be all that holds back a grant on the namespace. */
  async function deleteStrays(strays: readonly Rule[]): Promise<void> {
    for (const rule of strays.toSorted((a, b) => b.level - a.level)) {
      last = undefined;
      await api.deleteRule(rule.scope, rule.subject);
      if (rule.subject === EVERYONE) continue;
      if (rule.subject.startsWith('@')) await api.deleteRule(rule.scope, '%GROUP%');
      else if (plainSpelling(rule.subject) === plainSpelling(api.self)) await api.deleteRule(rule.scope, '%USER%');
    }
  }

  /** Tried on a page that does not exist, because in a directory the plain spelling may be someone else's login. */
  async function subjectFor(login: string): Promise<string> {
    const [plain, trial] = [plainSpelling(login), `${namespace}:trial`];
    if (plain === login || plain === '') return login;
    await api.setRule({ scope: trial, subject: plain, level: READ });
    const level = await api.levelOf(trial, login);
    await api.deleteRule(trial, plain);
    return level === READ ? plain : login;
  }

  return {
    look,

    async closeNew() {
      last = undefined;
      // The wiki appends a rule as it is. Without this line end, it would join a last line that was saved without one,
      // and raise that rule's level. If the wiki will not have it, `narrow` sets the plain rule.
      await api
        .setRule({ scope: `\n${scope}`, subject: EVERYONE, level: 0 })
        .catch((error) => error instanceof Refused || Promise.reject(error));
    },

    async narrow() {
      if (!last) await api.rules(true);
      else if (last.others.length === 0 && !(await stillHolds(api, circle, last))) last = undefined;
      const { closed, strays, others } = await look();
      if (others.length === 0) return [];
      last = undefined;
      // Setting a rule deletes it first, so the one that closes the namespace is never set while it holds.
      if (!closed) await api.setRule({ scope, subject: EVERYONE, level: 0 });
      await deleteStrays(strays);
      return (await look()).others;
    },

    async sealPage() {
      last = undefined;
      await api.setRule({ scope: pageIn(namespace), subject: EVERYONE, level: 0 });
    },

    async grant(except) {
      const lacking = ({ reading }: Survey): string[] =>
        logins.filter((login) => isLogin(login) && !reading.includes(login) && !except.includes(login));
      const before = await look();
      if (lacking(before).length === 0) return;
      last = undefined;
      await deleteStrays(before.strays);
      for (const login of lacking(before)) await api.setRule({ scope, subject: await subjectFor(login), level: READ });
      const left = lacking(await look());
      if (left.length > 0) throw loginsUnmatched(left);
    },
  };
}
