import type { GoogleScope } from '../api/index.js';
import { newId, type Run } from '../core/index.js';
import { accessTokenOf, addressOf, ask, type ClientIdentity, type OAuthClient, oauthClient } from './client.js';
import { clientRefused, consentRefused, nobodySignedIn, noRefreshToken, scopesUnticked } from './problems.js';
import { type Answer, awaitRedirect } from './redirect.js';
import { covers, SCOPES, scopeUrl } from './scopes.js';
import type { StoredLogin } from './stored-login.js';

interface SignIn {
  client: ClientIdentity;
  scopes: readonly GoogleScope[];
  apiUrl?: string;
  waitSeconds: number;
  /** Brings the person to the consent page. `offer` takes an address that they paste. */
  invite(address: string, offer: (pasted: string) => boolean): void;
}

type ChallengeMethod = NonNullable<Parameters<OAuthClient['generateAuthUrl']>[0]>['code_challenge_method'];

/** The consent round trip, with PKCE. It gives a login that has every scope asked for, and stores nothing. */
export async function signIn(run: Run, { client, scopes, apiUrl, waitSeconds, invite }: SignIn): Promise<StoredLogin> {
  const oauth = await oauthClient(run, client, apiUrl);
  const { codeVerifier, codeChallenge } = await oauth.generateCodeVerifierAsync();
  run.secrets.add(codeVerifier);
  const state = newId(16);
  const redirect = await awaitRedirect(run, state);
  const consentPage = oauth.generateAuthUrl({
    redirect_uri: redirect.uri,
    scope: scopes.map(scopeUrl),
    state,
    code_challenge: codeChallenge,
    code_challenge_method: 'S256' as ChallengeMethod,
    access_type: 'offline',
    // Without `consent`, a second sign-in brings no refresh token.
    prompt: 'select_account consent',
  });
  invite(addressOf(consentPage, apiUrl).href, redirect.offer);

  const answer = await within(waitSeconds, redirect.answer);
  if ('error' in answer) throw consentRefused(answer.error);
  run.secrets.add(answer.code);
  const exchange = oauth.getToken({ code: answer.code, codeVerifier, redirect_uri: redirect.uri });
  const { tokens } = await ask(run, exchange, clientRefused);
  accessTokenOf(run, tokens);
  if (!tokens.refresh_token) throw noRefreshToken();
  run.secrets.add(tokens.refresh_token);

  // A reply may leave out `scope` when it equals what was asked for.
  const given = tokens.scope?.split(' ') ?? scopes.map(scopeUrl);
  const granted = SCOPES.filter((scope) => given.includes(scopeUrl(scope)));
  const missing = scopes.filter((scope) => !covers(granted, scope));
  if (missing.length > 0) throw scopesUnticked(missing);
  const { client_id, client_secret } = client;
  return { format: 1, client_id, client_secret, refresh_token: tokens.refresh_token, scopes: granted, api_url: apiUrl };
}

function within(seconds: number, answer: Promise<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(nobodySignedIn(seconds)), seconds * 1000).unref();
    answer.then(resolve).finally(() => clearTimeout(timer));
  });
}
