import type { Receipt, WikiItem, WikiServeOptions } from '../api/index.js';
import { loadSettings, type Run, readEnvText, readSettingsText, runCommand } from '../core/index.js';
import { Directory } from '../people/index.js';
import { isLoopback, request, type Sqlite } from '../system/index.js';
import { announceServer, configuredUrl, DEFAULT_PORT } from './address.js';
import { badPort } from './problems.js';
import type { Site } from './routes.js';
import { listen } from './server.js';
import { holderOf } from './sign-in/tokens.js';
import { openWikiStore } from './store/open.js';

/** Resolves once the wiki answers, and keeps serving until `signal` aborts. */
export function wikiServe(options: WikiServeOptions = {}): Promise<Receipt<WikiItem>> {
  return runCommand<WikiItem>('wiki serve', options, async (run) => {
    const url = configuredUrl(await run.settings());
    const port = portOf(options.port ?? ((isLoopback(url.hostname) && url.port) || DEFAULT_PORT));
    const store = await openWikiStore(run);
    const listener = await listen(followSettings(run, store), options.host || '127.0.0.1', port).catch((error) => {
      store.close();
      throw error;
    });
    listener.onClose(() => store.close());
    const { origin, close } = listener;
    try {
      const { status } = await request({ url: new URL(origin), timeoutMs: 10_000 });
      if (status !== 401) throw new Error(`the wiki answered ${status} in place of its sign-in page`);
      const lock = await announceServer(run, origin);
      if (lock) listener.onClose(() => lock.release());
      else run.warn('Another server already serves this wiki, and new links lead to that one.');
    } catch (error) {
      await close();
      throw error;
    }
    if (options.signal?.aborted) await close();
    else options.signal?.addEventListener('abort', close, { once: true });
    return {
      items: [{ target: 'wiki', status: 'done', confirmed: 'read_back', url: origin, summary: `serving at ${origin}` }],
      next: 'Each reader signs in with a link of their own: waybill wiki invite NAME',
    };
  });
}

function portOf(given: number | string): number {
  if (!/^\d{1,5}$/.test(String(given)) || Number(given) > 65_535) throw badPort();
  return Number(given);
}

/** Reads the settings for every request, so that someone taken out of `people` is out at once. Broken ones let nobody in. */
function followSettings(run: Run, store: Sqlite): () => Promise<Site> {
  let known: { text: string; site: Promise<Site> } | undefined;
  async function load(): Promise<Site> {
    const settings = await loadSettings(run);
    const signedInAs = (session: string): string | undefined => holderOf(store, 'session', session);
    return { store, directory: new Directory(settings), url: configuredUrl(settings), signedInAs };
  }
  return async () => {
    const text = `${readSettingsText(run)}\0${readEnvText(run)}`;
    if (known?.text !== text) known = { text, site: load() };
    return known.site;
  };
}
