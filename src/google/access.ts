import type { GoogleScope } from '../api/index.js';
import { type Run, variableReader } from '../core/index.js';
import { accessTokenOf, ask, jwtClient, oauthClient } from './client.js';
import { keyRefused, loginRefused, noCredentials, notAToken, scopeMissing } from './problems.js';
import { covers, scopeUrl } from './scopes.js';
import { readServiceAccount } from './service-account.js';
import { readLogin, type StoredLogin } from './stored-login.js';

export interface GoogleAccess {
  source: 'login' | 'service account' | 'access token';
  /** A valid access token. Callers that ask together share one refresh. */
  token(): Promise<string>;
  /** For after a 401: false if the source has no other token. If Google refuses one, it throws the reason. */
  renew(): Promise<boolean>;
}

interface Issued {
  access_token?: string | null;
  expiry_date?: number | null;
}

/** A token this near its end could run out during an upload. */
const MARGIN_MS = 5 * 60_000;

/** Finds the credentials, in this order, and asks nobody until a token is wanted. It never writes. */
export async function googleAccess(
  run: Run,
  { apiUrl, scope }: { apiUrl?: string; scope: GoogleScope },
): Promise<GoogleAccess> {
  const readVariable = variableReader(run);

  const given = readVariable('GOOGLE_ACCESS_TOKEN')?.trim();
  if (given) {
    run.secrets.add(given);
    if (/[^!-~]/.test(given)) throw notAToken();
    return { source: 'access token', token: async () => given, renew: async () => false };
  }

  const keyFile = readVariable('GOOGLE_APPLICATION_CREDENTIALS');
  if (keyFile) {
    const account = readServiceAccount(run, keyFile);
    return renewable(run, 'service account', async () => {
      const client = await jwtClient(account, scopeUrl(scope), apiUrl);
      return ask(run, client.authorize(), (refusal) => keyRefused(refusal, account.client_email));
    });
  }

  const login = readLogin(run);
  if (!login) throw noCredentials(scope);
  if (!covers(login.scopes, scope)) throw scopeMissing(login.scopes, scope);
  return loginAccess(run, login, apiUrl);
}

/** The variable that is used in place of a stored login, if one is set. */
export function overridingVariable(run: Run): string | undefined {
  return ['GOOGLE_ACCESS_TOKEN', 'GOOGLE_APPLICATION_CREDENTIALS'].find(variableReader(run));
}

export function loginAccess(run: Run, login: StoredLogin, apiUrl = login.api_url): GoogleAccess {
  return renewable(run, 'login', async () => {
    const client = await oauthClient(run, login, apiUrl);
    client.setCredentials({ refresh_token: login.refresh_token });
    const reply = await ask(run, client.refreshAccessToken(), (refusal) => loginRefused(refusal, login.scopes));
    return reply.credentials;
  });
}

function renewable(run: Run, source: GoogleAccess['source'], issue: () => Promise<Issued>): GoogleAccess {
  let held: { token: string; until: number } | undefined;
  let pending: Promise<string> | undefined;
  function refresh(): Promise<string> {
    held = undefined;
    pending ??= issue()
      .then((issued) => {
        held = { token: accessTokenOf(run, issued), until: (issued.expiry_date ?? Infinity) - MARGIN_MS };
        return held.token;
      })
      .finally(() => {
        pending = undefined;
      });
    return pending;
  }
  return {
    source,
    token: async () => (held && Date.now() < held.until ? held.token : refresh()),
    renew: () => refresh().then(() => true),
  };
}
