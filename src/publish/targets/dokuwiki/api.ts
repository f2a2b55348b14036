import type { Connection } from './connection.js';
import { accountUnfit, noAccessControl, Refused, tooOld } from './problems.js';
import type { Value } from './xml-rpc.js';

export interface Rule {
  scope: string;
  /** A login, or `@` and a group. */
  subject: string;
  level: number;
}

/** The calls that waybill makes. Later versions keep those of API 11, and differ only in how to ask for a level. */
export interface Api {
  /** The publishing account. */
  self: string;
  version: number;
  /** All of the wiki's. They are read once until a rule is changed, or `afresh`. */
  rules(afresh?: boolean): Promise<Rule[]>;
  setRule(rule: Rule): Promise<unknown>;
  deleteRule(scope: string, subject: string): Promise<unknown>;
  /** What the wiki itself says that this login may do with a page. */
  levelOf(page: string, login: string): Promise<number>;
  /** A page that is missing gives the text of its namespace's template, if there is one. */
  text(page: string): Promise<string>;
  sourceForNobody(page: string): Promise<string>;
  /** Keeps the editor and other accounts' saves from the page, until it is saved. False if someone else has it. */
  lock(page: string): Promise<boolean>;
  unlock(page: string): Promise<unknown>;
  /** An empty text deletes it. It is not repeated after a lost reply, since the lock may have ended with it. */
  save(page: string, text: string): Promise<unknown>;
  pagesIn(namespace: string): Promise<string[]>;
  /** Some of its revisions, latest first, after skipping so many. */
  revisions(page: string, skipped: number): Promise<{ time: number; isOwn: boolean }[]>;
  textAt(page: string, time: number): Promise<string>;
  /** The logins that the User Manager lists with this in them. Nothing if it gives no list. */
  loginsWith(part: string): Promise<string[] | undefined>;
  /** The MD5 of each file, by its id. */
  filesIn(namespace: string): Promise<Map<string, string>>;
  file(id: string): Promise<Uint8Array>;
  upload(id: string, bytes: Uint8Array): Promise<unknown>;
  deleteFile(id: string): Promise<unknown>;
}

/** The level of a viewer. */
export const READ = 1;
const OLDEST_VERSION = 11;
const SUMMARY = 'waybill';

const isTrue = (value: Value): value is true => value === true;
const isNumber = (value: Value): value is number => typeof value === 'number';
const isText = (value: Value): value is string => typeof value === 'string';
const isBytes = (value: Value): value is Uint8Array => value instanceof Uint8Array;
const isListWith = (key: string, value: Value): boolean =>
  Array.isArray(value) && value.every((entry) => key in Object(entry));
const isList = (value: Value): value is { id: string; hash: string }[] => isListWith('id', value);
const isRevisions = (value: Value): value is { version: number; sum: string }[] => isListWith('version', value);
const isLocks = (value: Value): value is { locked: string[] } => Array.isArray(Object(value).locked);
/** PHP gives no rules as an empty list. An empty struct is a refusal. */
const isRuleTable = (value: Value): value is Record<string, Record<string, string>> =>
  typeof value === 'object' && (Array.isArray(value) || Object.keys(value).length > 0);

/** Throws unless the wiki has access control and this account may set it. */
export async function openApi({ call, get }: Connection, self: string): Promise<Api> {
  const version = await call('dokuwiki.getXMLRPCAPIVersion', [], isNumber).catch(diagnose);
  if (version < OLDEST_VERSION) throw tooOld(version);
  let listed: Rule[] | undefined = await listRules().catch(diagnose);

  async function listRules(): Promise<Rule[]> {
    return Object.entries(await call('plugin.acl.listAcls', [], isRuleTable)).flatMap(([scope, levels]) =>
      // The wiki takes a level that is not a number for a high one.
      Object.entries(levels).map(([subject, level]) => ({ scope, subject, level: /^\d+$/.test(level) ? +level : 16 })),
    );
  }

  /** Without access control nobody is signed in, and yet a call that needs no rights succeeds. */
  async function diagnose(error: unknown): Promise<never> {
    if (!(error instanceof Refused)) throw error;
    const isOpen = error.httpStatus === 401 && (await call('dokuwiki.getVersion', [], isText).catch(() => false));
    throw isOpen ? noAccessControl() : accountUnfit(self, error.httpStatus === 401);
  }

  function changeRules(method: string, params: Value[]): Promise<unknown> {
    listed = undefined;
    return call(`plugin.acl.${method}`, params, isTrue);
  }

  function setLocks(lock: string[], unlock: string[]): Promise<{ locked: string[] }> {
    return call('dokuwiki.setLocks', [{ lock, unlock }], isLocks);
  }

  return {
    self,
    version,
    async rules(afresh) {
      if (afresh || !listed) listed = await listRules();
      return listed;
    },
    setRule: ({ scope, subject, level }) => changeRules('addAcl', [scope, subject, level]),
    deleteRule: (scope, subject) => changeRules('delAcl', [scope, subject]),
    // From API 12 on, the older call leaves the login's groups out.
    levelOf: (page, login) => call(version > 11 ? 'core.aclCheck' : 'wiki.aclCheck', [page, login], isNumber),
    text: (page) => call('wiki.getPage', [page], isText),
    sourceForNobody: async (page) =>
      (await get(`doku.php?id=${page}&do=export_raw`, { asNobody: true })).body.toString(),
    lock: async (page) => (await setLocks([page], [])).locked.length > 0,
    unlock: (page) => setLocks([], [page]),
    save: (page, text) => call('wiki.putPage', [page, text, { sum: SUMMARY, minor: false }], isTrue, true),
    pagesIn: async (namespace) =>
      (await call('dokuwiki.getPagelist', [namespace, { depth: 0 }], isList)).map(({ id }) => id),
    async revisions(page, skipped) {
      const revisions = await call('wiki.getPageVersions', [page, skipped], isRevisions);
      return revisions.map(({ version, sum }) => ({ time: Number(version), isOwn: sum === SUMMARY }));
    },
    textAt: (page, time) => call('wiki.getPageVersion', [page, time], isText),
    // The API has no call for this, so it is the User Manager's own export.
    async loginsWith(part) {
      const query = new URLSearchParams({ do: 'admin', page: 'usermanager', fn: 'export', 'filter[user]': part });
      const { status, headers, body } = await get(`doku.php?${query}`);
      if (status !== 200 || !headers['content-type']?.startsWith('text/csv')) return undefined;
      const { parse } = await import('csv-parse/sync');
      const rows: string[][] = parse(body, { from: 2, relax_quotes: true, skip_records_with_error: true });
      return rows.map(([login = '']) => login);
    },
    async filesIn(namespace) {
      const files = await call('wiki.getAttachments', [namespace, { depth: 0, hash: true }], isList);
      return new Map(files.map(({ id, hash }) => [id, hash]));
    },
    file: (id) => call('wiki.getAttachment', [id], isBytes),
    upload: (id, bytes) => call('wiki.putAttachment', [id, bytes, { ow: true }], isText),
    deleteFile: (id) => call('wiki.deleteAttachment', [id], isNumber),
  };
}
