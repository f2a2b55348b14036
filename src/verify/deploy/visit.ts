import { newTag } from '../../core/index.js';
import { type Client, get, isSignIn, isSuccess, type Reply } from '../web/index.js';
import type { Markup } from './markup.js';

/** One look at the site: as visitors get it, or past every cache. */
export interface Visit {
  start: URL;
  page: Reply;
  markup(): Promise<Markup>;
  /** Reads one of the page's files in the same manner, once. */
  asset(url: URL): Promise<Reply>;
}

const BUSTER = '_waybill';
export const ACCEPT_PAGE = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };
const NO_CACHE = { 'cache-control': 'no-cache', pragma: 'no-cache' };

export async function visit(client: Client, start: URL, manner: 'plain' | 'fresh'): Promise<Visit> {
  const read = manner === 'plain' ? readPlain : readFresh;
  const page = await read(client, start, ACCEPT_PAGE);
  const assets = new Map<string, Promise<Reply>>();
  let markup: Promise<Markup> | undefined;
  return {
    start,
    page,
    markup() {
      markup ??= import('./markup.js').then(({ readMarkup }) => readMarkup(isHtml(page) ? page.text : '', page.url));
      return markup;
    },
    asset(url) {
      if (!assets.has(url.href)) assets.set(url.href, read(client, url, { accept: '*/*' }));
      return assets.get(url.href) as Promise<Reply>;
    },
  };
}

export function isHtml({ headers, text }: Reply): boolean {
  return /html/i.test(headers['content-type'] ?? '') || /^\s*</.test(text);
}

/** Another site's sign-in page says nothing of this release, so it is not fetched. */
function staysWithSite(to: URL, from: URL): boolean {
  return to.origin === from.origin || !isSignIn(to, from);
}

function readPlain(client: Client, url: URL, headers: Record<string, string>): Promise<Reply> {
  return get(client, url, { headers, follow: (to, from) => (staysWithSite(to, from) ? to : undefined) });
}

async function readFresh(client: Client, url: URL, accept: Record<string, string>): Promise<Reply> {
  const nonce = newTag(8);
  const headers = { ...accept, ...NO_CACHE };
  const asked = new Set<string>();
  const busted = (address: URL): URL => {
    const copy = new URL(address);
    // A site that redirects to drop the parameter would be asked for ever.
    if (asked.has(copy.origin + copy.pathname) || copy.searchParams.has(BUSTER)) return copy;
    asked.add(copy.origin + copy.pathname);
    copy.search += `${copy.search && '&'}${BUSTER}=${nonce}`;
    return copy;
  };
  const follow = (to: URL, from: URL): URL | undefined => (staysWithSite(to, from) ? busted(to) : undefined);
  const reply = await get(client, busted(url), { headers, follow });
  if (![400, 403, 404].includes(reply.status)) return reply;
  // A signed address or a strict router refuses a parameter it does not know. A cached copy is no evidence of that.
  const bare = await readPlain(client, url, headers);
  return isSuccess(bare) && !cacheSign(bare) ? bare : reply;
}

/** The header by which a cache owns up to having answered. */
export function cacheSign({ headers }: Reply): string | undefined {
  const hit = Object.keys(headers).find(
    (name) => /cache(-status)?$/.test(name) && /hit|stale/i.test(`${headers[name]}`),
  );
  if (hit) return `${hit}: ${headers[hit]}`;
  return Number(headers.age) > 0 ? `age: ${headers.age}` : undefined;
}
