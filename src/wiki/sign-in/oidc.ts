import { newId } from '../../core/index.js';
import { prefixOf } from '../address.js';
import type { Answer } from '../routes.js';
import type { Visit } from '../visit.js';
import { clearCookie, fromCookieValue, readCookie, setCookie, toCookieValue } from './cookies.js';
import type { Provider } from './provider.js';
import { leavingView, refusalView } from './screens.js';
import { redirect, signIn } from './session.js';
import { issueToken } from './tokens.js';
import { addressAsked, safeAddress } from './way-back.js';
import type { Refusal } from './words.js';

export const CALLBACK_PATH = '/sign-in/callback';
const ATTEMPT_MS = 15 * 60_000;

/** The browser keeps the attempt, in a cookie named for its state, so a visitor costs the server nothing. */
export async function leaveForProvider(visit: Visit, provider: Provider, anotherAccount: boolean): Promise<Answer> {
  const { url, log } = visit.site;
  const challenge = { state: newId(24), nonce: newId(24), verifier: newId(24) };
  const address = addressAsked(visit);
  try {
    const { href } = await provider.authorizationUrl(callbackUrl(url), challenge, anotherAccount);
    const attempt = toCookieValue([challenge.nonce, challenge.verifier, address].join(' '));
    const cookie = setCookie(url, attemptCookie(challenge.state), attempt, ATTEMPT_MS);
    // Not a redirect: `form-action` covers every redirect after a form, and a provider may pass through any host.
    return {
      status: 200,
      body: leavingView(visit, href),
      headers: { Refresh: `0; url=${href}`, 'Set-Cookie': cookie },
    };
  } catch (error) {
    log?.('OpenID Connect discovery failed', error);
    return { status: 502, body: refusalView(visit, 'providerFailed', address) };
  }
}

export async function answerCallback(visit: Visit, provider: Provider): Promise<Answer> {
  const { url, directory, store, log } = visit.site;
  const query = new URLSearchParams(visit.search);
  const state = query.get('state') ?? '';
  const attempt = /^\w+$/.test(state) ? readCookie(visit.headers.cookie, attemptCookie(state)) : undefined;
  const [nonce, verifier, kept = '/'] = fromCookieValue(attempt).split(' ');
  const address = safeAddress(url, kept);
  if (!nonce || !verifier) {
    return visit.reader ? redirect(address) : { status: 400, body: refusalView(visit, 'attemptLapsed', address) };
  }
  const spent = clearCookie(url, attemptCookie(state));
  function refuse(status: number, refusal: Refusal, email?: string): Answer {
    return { status, body: refusalView(visit, refusal, address, email), headers: { 'Set-Cookie': spent } };
  }

  if (query.get('error') === 'access_denied') return refuse(403, 'declined');
  const identity = await provider
    .identify(new URL(visit.search, callbackUrl(url)), { state, nonce, verifier })
    .catch((error) => void log?.('OpenID Connect sign-in failed', error));
  if (!identity) return refuse(502, 'providerFailed');
  if (!identity.email) return refuse(403, 'noAddress');
  if (!identity.verified) return refuse(403, 'unverified', identity.email);
  const person = directory.withAddress(identity.email);
  if (!person) return refuse(403, 'stranger', identity.email);
  return signIn(visit, issueToken(store, 'session', person.email), address, [spent]);
}

export function callbackUrl(url: URL): URL {
  return new URL(url.origin + prefixOf(url) + CALLBACK_PATH);
}

function attemptCookie(state: string): string {
  return `waybill_attempt_${state}`;
}
