import type { Answer } from '../routes.js';
import type { Visit } from '../visit.js';
import { COOKIE, clearCookie, setCookie } from './cookies.js';
import { endToken, type Issued } from './tokens.js';
import { forgetAddress } from './way-back.js';

export function redirect(address: string, cookies: string[] = []): Answer {
  return { status: 303, body: '', headers: { Location: address, 'Set-Cookie': cookies } };
}

/** Gives the browser its sign-in in place of any that it had, and sends it on. */
export function signIn(visit: Visit, { token, expiresAt }: Issued, address: string, cookies: string[] = []): Answer {
  if (visit.reader) endToken(visit.site.store, visit.session);
  const session = setCookie(visit.site.url, COOKIE, token, expiresAt - Date.now());
  return redirect(address, [session, ...forgetAddress(visit), ...cookies]);
}

export function signOut({ site, frame, session, reader }: Visit): Answer {
  if (reader) endToken(site.store, session);
  return redirect(`${frame.prefix}/`, [clearCookie(site.url, COOKIE)]);
}
