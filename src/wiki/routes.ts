import type { IncomingMessage } from 'node:http';
import type { Directory } from '../people/index.js';
import { isLoopback, type Sqlite } from '../system/index.js';
import type { Log } from './log.js';
import { answerAsset, answerReader } from './reader-routes.js';
import { answerAccount } from './sign-in/account.js';
import { answerInviteLink, answerPastedInvite } from './sign-in/invites.js';
import { answerCallback, CALLBACK_PATH, leaveForProvider } from './sign-in/oidc.js';
import type { Provider } from './sign-in/provider.js';
import { signInView } from './sign-in/screens.js';
import { signOut } from './sign-in/session.js';
import { REMEMBER_PATH, rememberAddress } from './sign-in/way-back.js';
import { readVisit, type Visit } from './visit.js';

export { COOKIE } from './sign-in/cookies.js';

/** What a request is answered from. */
export interface Site {
  store: Sqlite;
  directory: Directory;
  /** `wiki.url`. */
  url: URL;
  /** The address of whoever holds that sign-in. */
  signedInAs(session: string): string | undefined;
  provider?: Provider;
  log?: Log;
}

export interface Answer {
  status: number;
  body: string | Uint8Array;
  headers?: Record<string, string | string[]>;
}

export async function route(site: Site, request: IncomingMessage, form: URLSearchParams): Promise<Answer> {
  if (!['GET', 'HEAD', 'POST'].includes(request.method ?? '')) {
    return { status: 405, body: '', headers: { Allow: 'GET, HEAD, POST' } };
  }
  if (!request.url?.startsWith('/')) return { status: 400, body: '' };
  const visit = readVisit(site, request, form);
  const { path, search, frame, reader } = visit;
  if (visit.posted && !isOwnForm(visit)) {
    return { status: 403, body: 'This form was sent from another site, or wiki.url is not the address of this one.' };
  }
  const open = answerAsset(path) ?? answerDoor(visit);
  if (open) return open;
  if (!reader) return { status: 401, body: signInView(visit) };
  if (path === '/account') return answerAccount(visit, reader);
  return answerReader(site, { ...frame, reader }, new URL(`http://wiki${path}${search}`));
}

/** The ways in and out, which need no sign-in. The sign-in page's forms may be posted to any address. */
function answerDoor(visit: Visit): Answer | Promise<Answer> | undefined {
  const { path, posted, form, site } = visit;
  if (posted && form.has('invite')) return answerPastedInvite(visit, form.get('invite') ?? '');
  if (posted && site.provider && form.has('provider')) {
    return leaveForProvider(visit, site.provider, form.get('provider') === 'another');
  }
  if (site.provider && path === CALLBACK_PATH) return answerCallback(visit, site.provider);
  if (path === REMEMBER_PATH) return rememberAddress(visit);
  if (posted && path === '/sign-out') return signOut(visit);
  const invite = /^\/invite\/(\w+)/.exec(path)?.[1];
  return invite ? answerInviteLink(visit, invite) : undefined;
}

/** With TLS, the same host over plain HTTP is another site, unless it is this machine. */
function isOwnForm({ site: { url }, headers: { origin, host = '' } }: Visit): boolean {
  if (origin === undefined || origin === url.origin) return true;
  return origin === `http://${host}` && (url.protocol === 'http:' || isLoopback(host.replace(/:\d+$/, '')));
}
