import { digest, newId, type Settings } from '../../core/index.js';
import type { Directory } from '../../people/index.js';
import { DAY_MS, type Sqlite } from '../../system/index.js';
import { hasProvider } from './provider.js';

type Kind = 'invite' | 'session';

/** The one copy of a token. Only its hash is stored, so a copy of the file lets nobody in. */
export interface Issued {
  token: string;
  expiresAt: number;
}

interface Row {
  email: string;
  expires_at: number;
  sign_in_ends_at: number | null;
}

const LIFETIME_MS: Readonly<Record<Kind, number>> = { invite: 7 * DAY_MS, session: 30 * DAY_MS };
const BROWSER_LINK_MS = 10 * 60_000;
/** Of each kind, for each person. Past it the oldest ends. */
const MOST_TOKENS = 100;

export function issueToken(store: Sqlite, kind: Kind, email: string): Issued {
  return store.transaction(() => insert(store, kind, email, Date.now() + LIFETIME_MS[kind]));
}

/** An invite for a reader's other browser. It replaces their last one, and its sign-in ends when this one does. */
export function issueBrowserLink(store: Sqlite, session: string): Issued | undefined {
  return store.transaction(() => {
    const maker = find(store, 'session', session);
    if (!maker) return undefined;
    store.query('delete from tokens where made_by = $1', [digest(session)]);
    const link = insert(store, 'invite', maker.email, Math.min(Date.now() + BROWSER_LINK_MS, maker.expires_at));
    const values = [digest(session), maker.expires_at, digest(link.token)];
    store.query('update tokens set made_by = $1, sign_in_ends_at = $2 where hash = $3', values);
    return link;
  });
}

/** Trades an invite for a sign-in, once. */
export function spendInvite(store: Sqlite, invite: string): Issued | undefined {
  return store.transaction(() => {
    const row = find(store, 'invite', invite);
    if (!row) return undefined;
    endToken(store, invite);
    return insert(store, 'session', row.email, row.sign_in_ends_at ?? Date.now() + LIFETIME_MS.session);
  });
}

export function holderOf(store: Sqlite, kind: Kind, token: string): string | undefined {
  return find(store, kind, token)?.email;
}

/** How many invites and sign-ins of that person still work. */
export function countTokens(store: Sqlite, email: string, kind?: Kind): number {
  const sql = 'select 1 from tokens where email = $1 and expires_at > $2 and kind = coalesce($3, kind)';
  return store.query(sql, [email, Date.now(), kind ?? null]).length;
}

/** Those that have expired too: if the clock is ahead, they will work again. */
export function countStoredTokens(store: Sqlite, email: string): number {
  return store.query('select 1 from tokens where email = $1', [email]).length;
}

export function everHeldToken(store: Sqlite, email: string): boolean {
  return store.query('select 1 from token_holders where email = $1', [email]).length > 0;
}

/** Those of these people who have no way in yet. With OpenID Connect everyone in `people` has one. */
export function lackingSignIn(store: Sqlite, settings: Settings, emails: readonly string[]): string[] {
  return hasProvider(settings) ? [] : emails.filter((email) => countTokens(store, email) === 0);
}

/** Ends a token, and the unused link that was made with it. */
export function endToken(store: Sqlite, token: string): void {
  store.query('delete from tokens where hash = $1 or made_by = $1', [digest(token)]);
}

export function endTokensOf(store: Sqlite, email: string): void {
  store.query('delete from tokens where email = $1', [email]);
}

/** Ends what is held by anyone who has left the settings, so that putting them back does not revive it. */
export function endTokensOfStrangers(store: Sqlite, directory: Directory): void {
  for (const { email } of store.query<Row>('select distinct email from tokens')) {
    if (!directory.withAddress(email)) endTokensOf(store, email);
  }
}

function find(store: Sqlite, kind: Kind, token: string): Row | undefined {
  const sql = 'select email, expires_at, sign_in_ends_at from tokens where hash = $1 and kind = $2 and expires_at > $3';
  return store.query<Row>(sql, [digest(token), kind, Date.now()])[0];
}

function insert(store: Sqlite, kind: Kind, email: string, expiresAt: number): Issued {
  const token = newId(24);
  const now = Date.now();
  // Only this person's, so that a clock that is ahead for a moment signs nobody else out.
  store.query(
    `delete from tokens where (expires_at <= $1 and email = $2 and kind = $3) or hash in
       (select hash from tokens where email = $2 and kind = $3 order by rowid desc limit -1 offset ${MOST_TOKENS - 1})`,
    [now, email, kind],
  );
  store.query('insert into tokens values ($1, $2, $3, $4, $5, null, null)', [
    digest(token),
    kind,
    email,
    now,
    expiresAt,
  ]);
  store.query('insert or ignore into token_holders values ($1)', [email]);
  return { token, expiresAt };
}
