import { documentParser, type Token } from './parser.js';

const IMAGE_SOURCE = /<img\s[^<>]*?(?<=\s)src\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))/gi;
const LINK_ADDRESS = /<a\s[^<>]*?(?<=\s)href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))/gi;

/** What a document shows as images, each as its `referenceKey`, and what it links to or embeds, each as its `linkKey`. */
export function referencesOf(tokens: readonly Token[]): Record<'images' | 'links', Set<string>> {
  const images = new Set<string>();
  const links = new Set<string>();
  for (const token of tokens.flatMap((block) => block.children ?? block)) {
    if (token.type === 'image') images.add(referenceKey(String(token.attrGet('src'))));
    if (token.type === 'link_open' || token.type === 'embed') links.add(linkKey(String(token.attrGet('href'))));
    if (!token.type.startsWith('html_')) continue;
    for (const source of attributes(token.content, IMAGE_SOURCE)) images.add(referenceKey(source));
    for (const address of attributes(token.content, LINK_ADDRESS)) links.add(linkKey(address));
  }
  links.delete('');
  return { images, links };
}

function attributes(html: string, pattern: RegExp): string[] {
  return Array.from(html.matchAll(pattern), ([, ...forms]) => decodeEntities(forms.join('')));
}

export function decodeEntities(html: string): string {
  return html.replace(/&#?\w+;/g, (entity) => documentParser().utils.unescapeAll(entity));
}

/** One form for an address, however it was escaped. */
export function referenceKey(address: string): string {
  return documentParser().utils.lib.mdurl.decode(address.trim(), '').normalize('NFC');
}

/** The document that a link means, whichever part of it. */
export function linkKey(address: string): string {
  return referenceKey(address.replace(/[?#].*/s, ''));
}

/** Whether an address means a file on the writer's machine. */
export function isLocal(address: string): boolean {
  return address.startsWith('wikilink:') || !/^(?:[a-z][a-z0-9+.-]+:|\/\/|#|$)/i.test(address);
}
