import { isLocal, linkKey, referenceKey, slugOf } from '../../markdown/index.js';
import { pageUrl } from '../address.js';
import type { ReaderView } from '../store/gate.js';
import type { Page, PageHead } from '../store/pages.js';
import { escapeHtml } from './render.js';

const OUTSIDE = /^(?:https?:|mailto:|tel:|ftp:|\/\/)/i;
/** Links that open an application, such as `slack://` or `obsidian://`. */
const APPLICATION = /^(?!(?:javascript|vbscript|data|file|blob|filesystem):)[a-z][a-z0-9+.-]+:\/\//i;

/** Where the addresses written on one page lead, for one reader. */
export class Addresses {
  /** What the ids of this page start with, when it is embedded in another. */
  readonly scope: string;
  readonly #prefix: string;
  readonly #files: Map<string, string>;
  readonly #follow: (key: string) => PageHead | undefined;
  readonly #followed = new Map<string, PageHead | undefined>();

  constructor(view: ReaderView, { id, attachments }: Page, prefix: string, scope: string) {
    this.scope = scope;
    this.#prefix = prefix;
    this.#files = new Map(attachments.map((file) => [file.reference, `${pageUrl(prefix, id)}/files/${file.digest}`]));
    this.#follow = (key) => view.follow(id, key);
  }

  /** A page that this reader may not see is not found, like one that does not exist. */
  target(address: string): PageHead | undefined {
    const key = linkKey(address);
    if (!this.#followed.has(key)) this.#followed.set(key, this.#follow(key));
    return this.#followed.get(key);
  }

  link(address: string): string | undefined {
    const fragment = fragmentOf(address);
    if (address.startsWith('#')) return `#${this.scope}${fragment}`;
    if (!isLocal(address)) return OUTSIDE.test(address) || APPLICATION.test(address) ? address : undefined;
    const page = this.target(address);
    return page && pageUrl(this.#prefix, page.id) + (fragment && `#${fragment}`);
  }

  image(source: string): string | undefined {
    return /^data:image\//i.test(source) ? source : this.#files.get(referenceKey(source));
  }
}

export function fragmentOf(address: string): string {
  return slugOf(referenceKey(/#(.*)/s.exec(address)?.[1] ?? ''));
}

/** What stands for an image that was not published. One on another host is a link, so that nothing loads from there. */
export function absentImage(source: string, description: string, inLink: boolean): string {
  const label = escapeHtml(description || 'image');
  return /^https?:/i.test(source) && !inLink
    ? `<a class="absent" href="${escapeHtml(source)}">${label}</a>`
    : `<span class="absent">${label}</span>`;
}
