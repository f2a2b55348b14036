import { type Api, READ, type Rule } from './api.js';
import { isLogin, plainSpelling, spellingsOf } from './logins.js';
import { pageIn } from './state.js';
import { mayBeWildcardOver, wildcardReader } from './wildcards.js';

export const EVERYONE = '@ALL';
const ADMINISTRATOR = 255;
/** A login that nobody has, and so one that only a rule for everyone lets in. */
export const STRANGER = 'waybill-control-7c1e5a';
const MOST_OUTSIDERS_ASKED = 2;

export interface Circle {
  namespace: string;
  /** The logins that are to read it. */
  logins: readonly string[];
  /** The one among them who may have more rights than that. */
  owner?: string;
  outsiders: readonly string[];
  /** The page is being taken down, which no rule outside its namespace may hold up. */
  isRemoved: boolean;
  /** The document has left it, so it only matters that nobody else reads it. */
  isFormer?: boolean;
}

/** Who can read a namespace, by its rules and by what the wiki answers about each login. */
export interface Survey {
  /** Whether a rule shuts out everyone who has none of their own. */
  closed: boolean;
  /** Those of the logins who read it. */
  reading: string[];
  /** The rules in it that waybill would not have set. */
  strays: Rule[];
  /** Whoever reads it and should not, or has more rights than a viewer: a login, else words for the rule. */
  others: string[];
  /** Rules from outside that reach in. They are not waybill's to delete. */
  wildcards: Rule[];
  /** The rules that it was made from. */
  basis: string;
}

export async function survey(api: Api, circle: Circle): Promise<Survey> {
  const { namespace, logins, owner, outsiders, isRemoved, isFormer } = circle;
  const [scope, page] = [`${namespace}:*`, pageIn(namespace)];
  const all = await api.rules();
  const inside = all.filter((rule) => rule.scope.startsWith(`${namespace}:`));
  const ruleFor = (subject: string): Rule | undefined =>
    inside.find((rule) => rule.scope === scope && rule.subject === subject);
  // The publishing account reads as a superuser. It gets no rule, because a %USER% rule is listed as one for it.
  const isSelf = (login: string): boolean => plainSpelling(login) === plainSpelling(api.self) && isLogin(login);

  async function standingOf(login: string): Promise<{ login: string; rule?: Rule; reads: boolean }> {
    if (isSelf(login)) return { login, reads: true };
    const rule = isLogin(login) ? (ruleFor(login) ?? ruleFor(plainSpelling(login))) : undefined;
    const reads = rule !== undefined && rule.level >= READ && (isFormer || (await api.levelOf(page, login)) >= READ);
    const isTheirs = reads || rule?.subject === login;
    return { login, reads, rule: isTheirs && (rule?.level === READ || login === owner) ? rule : undefined };
  }

  async function letsIn(login: string, id = page): Promise<boolean> {
    const level = await api.levelOf(id, login);
    return level >= READ && (level < ADMINISTRATOR || login === STRANGER);
  }

  const asked = outsiders.filter((login) => isLogin(login) && !isSelf(login)).slice(0, MOST_OUTSIDERS_ASKED);
  const hasPageRules = inside.some((rule) => rule.scope !== scope);
  const [standings, outsidersIn, pageOpen, filesOpen] = await Promise.all([
    Promise.all(logins.map(standingOf)),
    Promise.all(asked.map((login) => letsIn(login))),
    letsIn(STRANGER),
    hasPageRules && letsIn(STRANGER, `${namespace}:file`),
  ]);
  const closing = ruleFor(EVERYONE);
  const strays = inside.filter((rule) => rule !== closing && !standings.some((kept) => kept.rule === rule));
  const granting = strays.filter(({ level }) => level >= READ);
  const opensToAll = granting.some(({ subject }) => subject === EVERYONE);
  const closed = closing?.level === 0 && (opensToAll || !(pageOpen || filesOpen));

  function holderOf({ subject }: Rule): string {
    if (isSelf(subject)) return `${subject} or, if the rule says %USER%, everyone who is signed in`;
    if (logins.some((login) => spellingsOf(login).includes(subject))) return `${subject} beyond a viewer's rule`;
    return outsiders.find((login) => spellingsOf(login).includes(subject)) ?? subject;
  }

  const wildcards = all.filter((rule) => mayBeWildcardOver(rule, namespace, api.self));
  const others = [
    ...(closed ? granting.map(holderOf) : [EVERYONE, ...granting.map(holderOf)]),
    ...asked.filter((_, index) => outsidersIn[index]),
    ...(isRemoved ? [] : wildcards.map((rule) => wildcardReader(rule, api.self))),
  ];
  const reading = standings.filter(({ reads }) => reads).map(({ login }) => login);
  return { closed, reading, strays, others: [...new Set(others)], wildcards, basis: basisOf(all, namespace, api.self) };
}

/** Whether a survey is still true: its rules are as they were, and a stranger is still refused. It costs two calls. */
export async function stillHolds(api: Api, { namespace }: Circle, { basis }: Survey): Promise<boolean> {
  const [rules, level] = await Promise.all([api.rules(true), api.levelOf(pageIn(namespace), STRANGER)]);
  return level < READ && basisOf(rules, namespace, api.self) === basis;
}

function basisOf(rules: readonly Rule[], namespace: string, self: string): string {
  return JSON.stringify(
    rules.filter((rule) => rule.scope.startsWith(`${namespace}:`) || mayBeWildcardOver(rule, namespace, self)),
  );
}
