import { prefixOf } from '../address.js';
import type { Answer } from '../routes.js';
import type { Visit } from '../visit.js';
import { clearCookie, fromCookieValue, readCookie, setCookie, toCookieValue } from './cookies.js';

/** The sign-in page loads this as an image. Its `Referer` tells us the address, and the page itself never differs. */
export const REMEMBER_PATH = '/sign-in/here';
const WAY_BACK = 'waybill_back';
const REMEMBER_MS = 3_600_000;
/** It has to fit in a cookie. */
const LONGEST_ADDRESS = 2000;

/** The path and query of an address if it is a page of this wiki, else the front page. It never leads elsewhere. */
export function safeAddress(url: URL, address: string): string {
  const front = `${prefixOf(url)}/`;
  if (!URL.canParse(address, url.href)) return front;
  const { origin, pathname, search } = new URL(address, url);
  // A browser reads a path that starts with two slashes as another host.
  const inside = origin === url.origin && pathname.startsWith(front) && !pathname.startsWith('//');
  const isPage = !/^(invite|sign-in|sign-out)(\/|$)/.test(pathname.slice(front.length));
  return inside && isPage && (pathname + search).length <= LONGEST_ADDRESS ? pathname + search : front;
}

export function addressAsked({ site, path, search }: Visit): string {
  return safeAddress(site.url, prefixOf(site.url) + path + search);
}

export function rememberAddress({ site: { url }, headers: { referer = '' } }: Visit): Answer {
  if (!URL.canParse(referer)) return { status: 204, body: '' };
  const { pathname, search } = new URL(referer);
  const cookie = setCookie(url, WAY_BACK, toCookieValue(safeAddress(url, pathname + search)), REMEMBER_MS);
  return { status: 204, body: '', headers: { 'Set-Cookie': cookie } };
}

export function addressRemembered({ site, headers }: Visit): string {
  return safeAddress(site.url, fromCookieValue(readCookie(headers.cookie, WAY_BACK)) || '/');
}

/** The cookies to send so that the next sign-in does not go back there again. */
export function forgetAddress({ site, headers }: Visit): string[] {
  return readCookie(headers.cookie, WAY_BACK) ? [clearCookie(site.url, WAY_BACK)] : [];
}
