import { documentParser, isLocal, linkKey, referenceKey, slugOf } from '../../markdown/index.js';
import type { Relations } from './package.js';
import { descendants, type Element, textOf } from './tree.js';

const OUTSIDE = /^(?:mailto:|tel:|(?!(?:javascript|vbscript|data|file|blob|filesystem):)[a-z][a-z0-9+.-]+:\/\/)/i;

/** Where the addresses of one document lead. */
export class Links {
  readonly #linkTo: (reference: string) => string | undefined;
  readonly #places = new Map<string, Element>();
  /** Only places that something links to, because Docs shows a flag beside every bookmark. */
  readonly #bookmarks = new Map<Element, number>();

  constructor(root: Element, linkTo: (reference: string) => string | undefined) {
    this.#linkTo = linkTo;
    const all = descendants(root);
    const uses = new Map<string, number>();
    for (const element of all) {
      const given = element.attributes.id ?? element.attributes.name;
      if (given) this.#places.set(slugOf(given), element);
      if (!/^(?:h\d|title)$/.test(element.tag)) continue;
      const anchor = slugOf(textOf(element));
      const earlier = uses.get(anchor) ?? 0;
      uses.set(anchor, earlier + 1);
      this.#places.set(earlier > 0 ? `${anchor}-${earlier}` : anchor, element);
    }
    for (const { attributes } of all) {
      const place = this.#placeAt(attributes.href ?? '');
      if (place && !this.#bookmarks.has(place)) this.#bookmarks.set(place, this.#bookmarks.size + 1);
    }
  }

  /** The XML that lets links reach this element, or nothing if none does. */
  bookmark(element: Element): string {
    const id = this.#bookmarks.get(element);
    return id ? `<w:bookmarkStart w:id="${id}" w:name="_place${id}"/><w:bookmarkEnd w:id="${id}"/>` : '';
  }

  /** The attribute of a `w:hyperlink` to this address, if it leads anywhere that a reader can go. */
  follow(address: string, relations: Relations): string | undefined {
    const place = this.#placeAt(address);
    if (place) return `w:anchor="_place${this.#bookmarks.get(place)}"`;
    const url = isLocal(address) ? this.#linkTo(linkKey(address)) : address.replace(/^\/\//, 'https://');
    if (!url || !OUTSIDE.test(url)) return undefined;
    return `r:id="${relations.idOf('hyperlink', documentParser().normalizeLink(url))}"`;
  }

  #placeAt(address: string): Element | undefined {
    return address.startsWith('#') ? this.#places.get(slugOf(referenceKey(address))) : undefined;
  }
}
