import { documentParser, type Token } from './parser.js';

const EMBED = /!\[\[[^[\]]+\]\]/g;
const HTML_IMAGE = /<img\s[^<>]*?(?<=\s)src\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))/gi;

/** The words that a reader sees, without markup. */
export function plainText(tokens: readonly Token[]): string {
  return tokens.map((token) => wordsOf(token) + (token.block ? '\n' : '')).join('');
}

function wordsOf({ type, children, content }: Token): string {
  if (children) return plainText(children);
  if (type.endsWith('break')) return ' ';
  return type.startsWith('html_') ? content.replace(/<[^<>]*>/g, '') : content;
}

/** The first `#` heading: its text, and the index of its opening token. */
export function firstHeading(tokens: readonly Token[]): { text: string; index: number } | undefined {
  const index = tokens.findIndex(({ type, tag, level }) => type === 'heading_open' && tag === 'h1' && level === 0);
  if (index < 0) return undefined;
  return {
    text: plainText(tokens.slice(index + 1, index + 2))
      .replace(/\s+/g, ' ')
      .trim(),
    index,
  };
}

/** The addresses that a document shows as images or links to, each as its `referenceKey`, and its `![[embeds]]`. */
export function referencesOf(tokens: readonly Token[]): Record<'images' | 'links' | 'embeds', Set<string>> {
  const images = new Set<string>();
  const links = new Set<string>();
  const embeds = new Set<string>();
  for (const token of tokens.flatMap((block) => block.children ?? block)) {
    if (token.type === 'image') images.add(referenceKey(String(token.attrGet('src'))));
    if (token.type === 'link_open') links.add(referenceKey(String(token.attrGet('href'))));
    if (token.type === 'text') for (const [embed] of token.content.matchAll(EMBED)) embeds.add(embed);
    if (!token.type.startsWith('html_')) continue;
    for (const [, ...forms] of token.content.matchAll(HTML_IMAGE)) images.add(referenceKey(forms.join('')));
  }
  return { images, links, embeds };
}

/** One form for an address, however it was escaped. */
export function referenceKey(address: string): string {
  return documentParser().utils.lib.mdurl.decode(address.trim(), '').normalize('NFC');
}

/** Whether an address means a file on the writer's machine. */
export function isLocal(address: string): boolean {
  return !/^(?:[a-z][a-z0-9+.-]+:|\/\/|#|$)/i.test(address);
}
