import { Agent } from 'node:http';
import { digest as digestOf, newId, type Run } from '../core/index.js';
import { Directory } from '../people/index.js';
import { type HttpReply, request } from '../system/index.js';
import { configuredUrl, pageUrl, prefixOf } from './address.js';
import { articleOf } from './look/article.js';
import { gradeHtml, titleHtml } from './look/views.js';
import { notProved } from './problems.js';
import { COOKIE } from './routes.js';
import { listen } from './server.js';
import { viewOf } from './store/gate.js';
import { wikiStore } from './store/open.js';
import type { Page } from './store/pages.js';

export interface Probe {
  /** Throws unless one of these viewers is served this content and its files. */
  proveShown(content: Page, viewers: readonly string[]): Promise<void>;
  /** Throws unless a signed-in outsider, and nobody, get for the page and its files what they get for a missing one. */
  proveHidden(content: Pick<Page, 'id' | 'attachments'>): Promise<void>;
}

/** Serves the wiki on a loopback port until the run ends. Its sign-ins exist in this process's memory only. */
export async function startProbe(run: Run): Promise<Probe> {
  const settings = await run.settings();
  const url = configuredUrl(settings);
  // A control that exists even when everyone in the settings is a viewer.
  const outsider = { name: 'outsider', email: `${newId(8)}@outsider.invalid`, aliases: [], accounts: {} };
  const directory = new Directory({ me: settings.me, people: [...settings.people, outsider] });
  const sessions = new Map<string, string>();
  const site = { store: await wikiStore(run), directory, url, signedInAs: (session: string) => sessions.get(session) };
  const { origin, close } = await listen(async () => site, '127.0.0.1', 0);
  run.onEnd(close);
  // A connection for each request would be a third of the time of publishing many pages.
  const agent = new Agent({ keepAlive: true, maxSockets: 2 });
  run.onEnd(() => agent.destroy());

  async function get(path: string, email: string | undefined): Promise<HttpReply> {
    const session = newId(24);
    if (email) sessions.set(session, email);
    const headers = email ? { Cookie: `${COOKIE}=${session}` } : undefined;
    const reply = await request({
      url: new URL(origin + path),
      headers,
      agent,
      timeoutMs: 60_000,
      maxReplyBytes: 2 ** 28,
    });
    sessions.delete(session);
    return reply;
  }
  const pathOf = (id: string): string => pageUrl(prefixOf(url), id);
  const controls = [
    { who: 'a non-viewer', email: outsider.email, status: 404, missing: await get(pathOf('none'), outsider.email) },
    { who: 'someone signed out', email: undefined, status: 401, missing: await get(pathOf('none'), undefined) },
  ];

  return {
    async proveShown(content, viewers) {
      // The owner reads everything, and so would prove less.
      const viewer = viewers.find((email) => email !== directory.owner?.email) ?? viewers[0];
      const path = pathOf(content.id);
      const { status, body } = await get(path, viewer);
      if (status !== 200) throw notProved(`${viewer} got HTTP ${status}`);
      const view = viewOf(site.store, viewer ?? '', viewer === directory.owner?.email);
      const parts = [
        titleHtml(content.title),
        gradeHtml(content.grade),
        (await articleOf(view, content, { prefix: prefixOf(url) })).html,
      ];
      if (!parts.every((part) => body.includes(part))) throw notProved(`${viewer} was shown other content`);
      for (const { reference, digest } of content.attachments) {
        const file = await get(`${path}/files/${digest}`, viewer);
        if (digestOf(file.body) !== digest) throw notProved(`${viewer} was not served ${reference}`);
      }
    },
    async proveHidden({ id, attachments }) {
      for (const path of [pathOf(id), ...attachments.map(({ digest }) => `${pathOf(id)}/files/${digest}`)]) {
        for (const { who, email, status, missing } of controls) {
          const reply = await get(path, email);
          if (reply.status !== status || !reply.body.equals(missing.body)) {
            throw notProved(`${who} got HTTP ${reply.status}, and not the answer for a missing page`);
          }
        }
      }
    },
  };
}
