import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Person } from '../people/index.js';
import { prefixOf } from './address.js';
import type { Frame } from './look/views.js';
import { wordsFor } from './look/words.js';
import type { Site } from './routes.js';
import { COOKIE, readCookie } from './sign-in/cookies.js';
import { languageOf } from './sign-in/language.js';

/** One request, read. */
export interface Visit {
  site: Site;
  headers: IncomingHttpHeaders;
  /** Without the prefix of `wiki.url`. */
  path: string;
  /** The query with its `?`, or nothing. */
  search: string;
  posted: boolean;
  form: URLSearchParams;
  language: 'ko' | 'en';
  frame: Frame;
  /** The cookie's value, which means something only when there is a `reader`. */
  session: string;
  reader: Person | undefined;
}

export function readVisit(site: Site, { url = '/', method, headers }: IncomingMessage, form: URLSearchParams): Visit {
  const prefix = prefixOf(site.url);
  const [asked = '/'] = url.split('?');
  const language = languageOf(headers['accept-language']);
  const session = readCookie(headers.cookie, COOKIE) ?? '';
  return {
    site,
    headers,
    // A proxy may or may not have taken the prefix off.
    path: `${asked}/`.startsWith(`${prefix}/`) ? asked.slice(prefix.length) || '/' : asked,
    search: url.slice(asked.length),
    posted: method === 'POST',
    form,
    language,
    frame: { prefix, words: wordsFor(language) },
    session,
    reader: session ? site.directory.withAddress(site.signedInAs(session) ?? '') : undefined,
  };
}
