import type { Person } from '../people/index.js';
import { pageUrl } from './address.js';
import { renderBody } from './look/render.js';
import { STYLE } from './look/style.js';
import { type Frame, listView, noticeView, pageView } from './look/views.js';
import type { Answer, Site } from './routes.js';
import { viewOf } from './store/gate.js';

/** A style sheet or script, which anyone may have. `path` is without the proxy's prefix. */
export function answerAsset(path: string): Answer | undefined {
  if (path !== '/style.css') return undefined;
  return { status: 200, body: STYLE, headers: { 'Content-Type': 'text/css; charset=utf-8' } };
}

/** Everything that a signed-in reader can ask for. The path of `url` is without the proxy's prefix. */
export async function answerReader(
  { store, directory }: Site,
  frame: Frame & { reader: Person },
  { pathname: path }: URL,
): Promise<Answer> {
  const view = viewOf(store, frame.reader.email, frame.reader === directory.owner);
  if (path === '/') return { status: 200, body: listView(frame, view.list(undefined, { offset: 0, limit: 100 })) };

  const [, id, digest] = /^\/d\/([\w-]+)(?:\/files\/(\w+))?\/?$/.exec(path) ?? [];
  const file = id && digest ? view.file(id, digest) : undefined;
  if (file) {
    // An SVG opened by itself is a document, and could hold script.
    const policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";
    return { status: 200, body: file.bytes, headers: { 'Content-Type': file.type, 'Content-Security-Policy': policy } };
  }
  const page = id && !digest ? view.page(id) : undefined;
  if (!page) return { status: 404, body: noticeView(frame, frame.words.notFound, frame.words.notFoundWhy) };
  const readers = page.readers.flatMap((email) => directory.withAddress(email)?.name ?? []);
  return { status: 200, body: pageView(frame, page, readers, await renderBody(page, pageUrl(frame.prefix, page.id))) };
}
