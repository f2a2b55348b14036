import type { Person } from '../people/index.js';
import { articleOf } from './look/article.js';
import { assetAt } from './look/assets.js';
import { indexView, searchView } from './look/list-views.js';
import { historyView, pageView } from './look/page-views.js';
import { type Frame, noticeView } from './look/views.js';
import type { Answer, Site } from './routes.js';
import { type OpenPage, type ReaderView, viewOf } from './store/gate.js';

const PAGE_PATH = /^\/d\/([\w-]+)(?:\/files\/(\w+)|\/v\/([1-9]\d{0,8})|\/(history))?\/?$/;
const PAGES_AT_ONCE = 50;
const HITS_AT_ONCE = 20;
/** A search reads every hit before the ones that it shows. */
const LAST_SCREEN_OF_HITS = 50;
const LONGEST_QUERY = 200;

/** An SVG opened by itself is a document, and could hold script. */
const FILE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** Only a page with a diagram may run script, and only the wiki's own. Mermaid measures text with inline styles. */
const DIAGRAM_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/** A style sheet or script, which anyone may have. `path` is without the proxy's prefix. */
export function answerAsset(path: string): Answer | undefined {
  const asset = assetAt(path);
  if (!asset) return undefined;
  const headers = { 'Content-Type': asset.type, 'Cache-Control': 'public, max-age=31536000, immutable' };
  return { status: 200, body: asset.body, headers };
}

/** Everything that a signed-in reader can ask for. The path of `url` is without the proxy's prefix. */
export async function answerReader(site: Site, frame: Frame & { reader: Person }, url: URL): Promise<Answer> {
  const view = viewOf(site.store, frame.reader.email, frame.reader === site.directory.owner);
  const answer = await find(site, view, frame, url);
  // One answer for all that is missing and all that is denied.
  return answer ?? { status: 404, body: noticeView(frame, frame.words.notFound, frame.words.notFoundWhy) };
}

async function find(site: Site, view: ReaderView, frame: Frame, url: URL): Promise<Answer | undefined> {
  if (url.pathname === '/') return answerIndex(view, frame, url.searchParams);
  if (url.pathname === '/search') return answerSearch(view, frame, url.searchParams);
  const [, id, digest, version, history] = PAGE_PATH.exec(url.pathname) ?? [];
  if (!id) return undefined;
  if (digest) {
    const file = view.file(id, digest);
    return (
      file && {
        status: 200,
        body: file.bytes,
        headers: { 'Content-Type': file.type, 'Content-Security-Policy': FILE_POLICY },
      }
    );
  }
  if (history) {
    const versions = view.versions(id);
    return versions[0] && { status: 200, body: historyView(frame, versions[0], versions) };
  }
  const page = view.page(id, version ? Number(version) : undefined);
  return page && answerPage(site, view, frame, page);
}

async function answerPage({ directory }: Site, view: ReaderView, frame: Frame, page: OpenPage): Promise<Answer> {
  const article = await articleOf(view, page, frame);
  const readers = page.readers.flatMap((email) => directory.withAddress(email)?.name ?? []);
  const body = pageView(frame, { page, article, readers, backlinks: view.backlinks(page.id) });
  return { status: 200, body, headers: article.hasDiagram ? { 'Content-Security-Policy': DIAGRAM_POLICY } : {} };
}

function answerIndex(view: ReaderView, frame: Frame, query: URLSearchParams): Answer | undefined {
  const grade = query.get('grade')?.normalize('NFC');
  const number = screenOf(query);
  const pages = view.list(grade, { offset: (number - 1) * PAGES_AT_ONCE, limit: PAGES_AT_ONCE + 1 });
  if (pages.length === 0 && (grade !== undefined || number > 1)) return undefined;
  const index = { folders: view.grades(), grade, pages: pages.slice(0, PAGES_AT_ONCE) };
  return { status: 200, body: indexView(frame, index, { number, more: pages.length > PAGES_AT_ONCE }) };
}

function answerSearch(view: ReaderView, frame: Frame, query: URLSearchParams): Answer {
  const words = (query.get('q') ?? '').trim().slice(0, LONGEST_QUERY);
  const number = Math.min(screenOf(query), LAST_SCREEN_OF_HITS);
  const result = view.search(words, { offset: (number - 1) * HITS_AT_ONCE, limit: HITS_AT_ONCE });
  const more = result.more && number < LAST_SCREEN_OF_HITS;
  return { status: 200, body: searchView(frame, words, result, { number, more }) };
}

function screenOf(query: URLSearchParams): number {
  return Number(/^[1-9]\d{0,5}$/.exec(query.get('page') ?? '')?.[0] ?? 1);
}
