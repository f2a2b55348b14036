import type { Run } from '../core/index.js';
import { pageUrl, wikiAddress } from './address.js';
import { type Probe, startProbe } from './probe.js';
import { lackingSignIn } from './sign-in/tokens.js';
import { wikiStore } from './store/open.js';
import { Pages } from './store/pages.js';

/** The wiki as someone who publishes to it sees it. */
export interface Wiki {
  pages: Pages;
  /** Why a link would not open for a colleague. */
  obstacles: string[];
  urlOf(id: string): string;
  /** Those of these addresses with no invite or sign-in, nor a provider to sign in with. */
  lackingSignIn(emails: readonly string[]): Promise<string[]>;
  probe(): Promise<Probe>;
}

export async function openWiki(run: Run): Promise<Wiki> {
  const { base, obstacles } = await wikiAddress(run);
  return {
    pages: new Pages(await wikiStore(run)),
    obstacles,
    urlOf: (id) => pageUrl(base, id),
    lackingSignIn: async (emails) => lackingSignIn(await wikiStore(run), await run.settings(), emails),
    probe: () => run.once(startProbe),
  };
}
