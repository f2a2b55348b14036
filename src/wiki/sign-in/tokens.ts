import { digest, newId, type Settings } from '../../core/index.js';
import type { Sqlite } from '../../system/index.js';

type Kind = 'invite' | 'session';

const DAY_MS = 86_400_000;
export const LIFETIME_MS: Readonly<Record<Kind, number>> = { invite: 7 * DAY_MS, session: 30 * DAY_MS };

/** Makes an invite or a sign-in. Only its hash is stored, so a copy of the file lets nobody in. */
export function issueToken(store: Sqlite, kind: Kind, email: string): string {
  const token = newId(24);
  const now = Date.now();
  store.query('delete from tokens where expires_at <= $1', [now]);
  store.query('insert into tokens values ($1, $2, $3, $4, $5)', [
    digest(token),
    kind,
    email,
    now,
    now + LIFETIME_MS[kind],
  ]);
  return token;
}

export function holderOf(store: Sqlite, kind: Kind, token: string): string | undefined {
  return store.query<{ email: string }>('select email from tokens where hash = $1 and kind = $2 and expires_at > $3', [
    digest(token),
    kind,
    Date.now(),
  ])[0]?.email;
}

export function endToken(store: Sqlite, token: string): void {
  store.query('delete from tokens where hash = $1', [digest(token)]);
}

/** Trades an invite for a sign-in, once. */
export function spendInvite(store: Sqlite, invite: string): string | undefined {
  return store.transaction(() => {
    const email = holderOf(store, 'invite', invite);
    if (!email) return undefined;
    endToken(store, invite);
    return issueToken(store, 'session', email);
  });
}

/** How many invites and sign-ins of that person still work. */
export function countTokens(store: Sqlite, email: string): number {
  return store.query('select 1 from tokens where email = $1 and expires_at > $2', [email, Date.now()]).length;
}

export function endTokensOf(store: Sqlite, email: string): void {
  store.query('delete from tokens where email = $1', [email]);
}

/** Those of these people who have no way in yet. With OpenID Connect everyone in `people` has one. */
export function lackingSignIn(store: Sqlite, settings: Settings, emails: readonly string[]): string[] {
  return settings.wiki.oidc ? [] : emails.filter((email) => countTokens(store, email) === 0);
}
