import { prefixOf } from '../address.js';

export const COOKIE = 'waybill_session';

/** Every value that the wiki sets is made of these characters, so any other is no cookie of ours. */
export function readCookie(header: string | undefined, name: string): string | undefined {
  const pairs = (header ?? '').split(';').map((pair) => pair.trim().split('='));
  return pairs.find(([key, value]) => key === name && /^[\w-]+$/.test(value ?? ''))?.[1];
}

/** `Lax`, because under `Strict` a link from a chat, or the way back from a provider, would arrive signed out. */
export function setCookie(url: URL, name: string, value: string, lifetimeMs: number): string {
  const secure = url.protocol === 'https:' ? '; Secure' : '';
  const seconds = Math.ceil(lifetimeMs / 1000);
  return `${name}=${value}; Path=${prefixOf(url) || '/'}; Max-Age=${seconds}; HttpOnly; SameSite=Lax${secure}`;
}

export function clearCookie(url: URL, name: string): string {
  return setCookie(url, name, '', 0);
}

export function toCookieValue(text: string): string {
  return Buffer.from(text).toString('base64url');
}

export function fromCookieValue(value = ''): string {
  return Buffer.from(value, 'base64url').toString();
}
