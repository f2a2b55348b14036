import type { Linked } from '../cross-links.js';

/** What the ledger keeps for one document. It holds digests, never text. */
export interface PageState extends Linked {
  /** The document's own: only a rule on a namespace covers images too. */
  namespace: string;
  /** The last save that was read back: what it was of, the digest of its source, and each image's MD5 by its id. */
  saved?: { digest: string; grade: string; links: string; source: string; images: Record<string, string> };
  /** Set while a save is under way: the digests of the sources that are waybill's own. */
  saving?: string[];
  /** Whether its history holds something that reading the page's revisions may not show, such as a deleted image. */
  revised?: boolean;
  /** The logins that were let in, and have not been dropped since. */
  granted?: string[];
  /** Where it was before, oldest first. */
  former?: Former[];
}

/** A namespace that a document left, because its history was not for a new viewer. */
export interface Former {
  namespace: string;
  /** Those who read it then. Each keeps it while they are a viewer, and nobody is added. */
  logins: string[];
  /** The digest of the source that was left there. */
  source?: string;
  /** The namespace that its page leads to. */
  leadsTo?: string;
}

export function pageIn(namespace: string): string {
  return `${namespace}:start`;
}

/** Until then nothing of the document is in its namespace, and what is there is someone else's. */
export function hasBegun(state: PageState | undefined): boolean {
  return Boolean(state?.saved ?? state?.saving);
}
