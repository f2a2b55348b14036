import type { IncomingMessage } from 'node:http';
import type { Directory } from '../people/index.js';
import type { Sqlite } from '../system/index.js';
import { prefixOf } from './address.js';
import { type Frame, inviteView, noticeView } from './look/views.js';
import { wordsFor } from './look/words.js';
import { answerAsset, answerReader } from './reader-routes.js';
import { endToken, holderOf, LIFETIME_MS, spendInvite } from './sign-in/tokens.js';

/** What a request is answered from. */
export interface Site {
  store: Sqlite;
  directory: Directory;
  /** `wiki.url`. */
  url: URL;
  /** The address of whoever holds that sign-in. */
  signedInAs(session: string): string | undefined;
}

export interface Answer {
  status: number;
  body: string | Uint8Array;
  headers?: Record<string, string>;
}

export const COOKIE = 'waybill_session';
const SESSION = new RegExp(`(?:^|;\\s*)${COOKIE}=(\\w+)`);

export async function route(site: Site, request: IncomingMessage): Promise<Answer> {
  const prefix = prefixOf(site.url);
  const [asked = '/'] = (request.url ?? '/').split('?');
  const query = request.url?.slice(asked.length) ?? '';
  // A proxy may or may not have taken the prefix off.
  const path = `${asked}/`.startsWith(`${prefix}/`) ? asked.slice(prefix.length) || '/' : asked;
  const frame: Frame = { prefix, words: wordsFor(request.headers['accept-language']) };
  const posted = request.method === 'POST';
  if (!posted && request.method !== 'GET' && request.method !== 'HEAD') {
    return { status: 405, body: '', headers: { Allow: 'GET, HEAD, POST' } };
  }
  if (posted && !isOwnForm(site, request)) return { status: 403, body: 'This form was sent from another site.' };
  const asset = answerAsset(path);
  if (asset) return asset;

  const invite = /^\/invite\/(\w+)$/.exec(path)?.[1];
  if (invite) return answerInvite(site, frame, invite, posted);

  const session = SESSION.exec(request.headers.cookie ?? '')?.[1];
  const reader = session ? site.directory.withAddress(site.signedInAs(session) ?? '') : undefined;
  if (!session || !reader) return { status: 401, body: noticeView(frame, frame.words.signIn, frame.words.howToSignIn) };
  if (posted && path === '/sign-out') {
    endToken(site.store, session);
    return goHome(site, '', 0);
  }
  return answerReader(site, { ...frame, reader }, new URL(`http://wiki${path}${query}`));
}

function answerInvite(site: Site, frame: Frame, invite: string, posted: boolean): Answer {
  const invited = site.directory.withAddress(holderOf(site.store, 'invite', invite) ?? '');
  if (invited && !posted) return { status: 200, body: inviteView(frame, invited) };
  const session = invited && spendInvite(site.store, invite);
  if (session) return goHome(site, session, LIFETIME_MS.session);
  return { status: 410, body: noticeView(frame, frame.words.signIn, frame.words.inviteGone) };
}

function goHome({ url }: Site, session: string, lifetimeMs: number): Answer {
  const prefix = prefixOf(url);
  const secure = url.protocol === 'https:' ? '; Secure' : '';
  const cookie = `${COOKIE}=${session}; Path=${prefix || '/'}; Max-Age=${lifetimeMs / 1000}; HttpOnly; SameSite=Lax${secure}`;
  return { status: 303, body: '', headers: { Location: `${prefix}/`, 'Set-Cookie': cookie } };
}

function isOwnForm({ url }: Site, { headers: { origin, host } }: IncomingMessage): boolean {
  return origin === undefined || origin === url.origin || origin === `http://${host}`;
}
