import type { Run } from '../core/index.js';
import { batched } from '../system/index.js';
import { pageUrl, wikiAddress } from './address.js';
import { type Probe, startProbe } from './probe.js';
import { lackingSignIn } from './sign-in/tokens.js';
import { wikiStore } from './store/open.js';
import { Pages } from './store/pages.js';

/** The wiki as someone who publishes to it sees it. */
export interface Wiki {
  pages: Pages;
  /** Makes a change to the pages, in one commit with any others asked for at the same moment. */
  change(work: () => void): Promise<void>;
  /** Why a link would not open for a colleague. */
  obstacles: string[];
  urlOf(id: string): string;
  /** Those of these addresses with no invite or sign-in, nor a provider to sign in with. */
  lackingSignIn(emails: readonly string[]): Promise<string[]>;
  probe(): Promise<Probe>;
}

export async function openWiki(run: Run): Promise<Wiki> {
  const { base, obstacles } = await wikiAddress(run);
  const store = await wikiStore(run);
  const pages = new Pages(store);
  return {
    pages,
    change: batched((changes) => {
      pages.change(changes);
      return [];
    }),
    obstacles,
    urlOf: (id) => pageUrl(base, id),
    lackingSignIn: async (emails) => lackingSignIn(store, await run.settings(), emails),
    probe: () => run.once(startProbe),
  };
}
