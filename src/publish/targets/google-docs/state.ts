import type { Linked } from '../cross-links.js';
import type { Entry } from '../entry.js';

/** What the ledger keeps for one document. It holds digests, never text. */
export interface DocState extends Linked {
  id?: string;
  /** The permission id of the account that made it. */
  self?: string;
  /** A create whose reply has not been seen. */
  creating?: { folder: string; at: number };
  /** A folder in which an abandoned create may yet turn up. */
  twinsIn?: string;
  /** The last upload that was read back: what it was of, and the digest of Drive's export of it. */
  uploaded?: { digest?: string; grade: string; title: string; links: string; baseline: string };
  /** An upload whose result has not been seen, by which to know its text as waybill's own. */
  uploading?: { title: string; sketch: string };
  /** The digest of the content, while its version history holds no other. */
  onlyText?: string;
  /** Permission ids by address, since Drive may report another address than was granted. */
  grants?: Record<string, string>;
  /** Those who may have been mailed. */
  notified?: string[];
}

/** What the ledger keeps for the target: the folders that waybill made, by their parent and name. */
export interface FolderState {
  folders: Record<string, { id: string; made: boolean }>;
}

export type DocRecord = Entry<DocState>;

export function urlOf(id: string): string {
  return `https://docs.google.com/document/d/${id}/edit`;
}
