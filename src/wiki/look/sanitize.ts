import { parseAttr, parseTag } from 'xss';
import { decodeEntities, roleOfTag, slugOf, type Token } from '../../markdown/index.js';
import { type Addresses, absentImage } from './addresses.js';
import { escapeHtml, htmlToken } from './render.js';

/** None of these can load, run or place anything, or borrow the look of the wiki's own parts. */
const ATTRIBUTES = new Set('align alt colspan height lang open reversed rowspan start title width'.split(' '));
const EMPTY_TAGS = new Set(['br', 'hr', 'img', 'wbr']);
const DEEPEST = 100;
/** `parseAttr` copies the whole tag at each space. */
const MOST_WORDS_IN_TAG = 200;

/** Rewrites a document's own HTML as harmless tags, each of which ends inside the Markdown block that it starts in. */
export function sanitize(tokens: readonly Token[], addresses: Addresses): Token[] {
  const outer: string[][] = [];
  let open: string[] = [];
  const closers = (): Token[] => (open.length > 0 ? [htmlToken(closeFrom(open, 0))] : []);
  const cleaned = tokens.flatMap((token) => {
    if (token.type === 'inline') token.children = sanitize(token.children ?? [], addresses);
    if (token.type.startsWith('html_')) token.content = clean(token.content, open, addresses);
    if (token.nesting === 0) return token;
    if (token.nesting === 1) outer.push(open);
    const ended = token.nesting === 1 ? [] : closers();
    open = token.nesting === 1 ? [] : (outer.pop() ?? []);
    return [...ended, token];
  });
  return cleaned.concat(closers());
}

function clean(html: string, open: string[], addresses: Addresses): string {
  return parseTag(
    html,
    (_from, _to, tag, source, isClosing) => {
      const role = source.endsWith('>') ? roleOfTag(tag) : undefined;
      if (!role) return /^<!doctype/i.test(source) ? '' : asText(source);
      if (role === 'unwrapped') return '';
      if (isClosing) return open.includes(tag) ? closeFrom(open, open.lastIndexOf(tag)) : '';
      if (EMPTY_TAGS.has(tag)) return startTag(tag, source, open, addresses);
      if (open.length >= DEEPEST) return '';
      open.push(tag);
      return startTag(tag, source, open, addresses);
    },
    asText,
  );
}

function startTag(tag: string, source: string, open: readonly string[], addresses: Addresses): string {
  const given = new Map<string, string>();
  const written = source.slice(tag.length + 1).replace(/(?<=["'\s])\/>$|>$/, '');
  parseAttr(written.split(/\s+/, MOST_WORDS_IN_TAG).join(' '), (name, value) => {
    if (!given.has(name)) given.set(name, decodeEntities(value).trim());
    return '';
  });
  const kept = [...given].filter(([name]) => ATTRIBUTES.has(name));
  if (tag === 'img') {
    const address = given.get('src') ?? '';
    const url = addresses.image(address);
    if (!url) return absentImage(address, given.get('alt') ?? '', open.includes('a'));
    kept.unshift(['src', url]);
  }
  const href = tag === 'a' && addresses.link(given.get('href') ?? '');
  if (href) kept.unshift(['href', href]);
  const anchor = slugOf(given.get('id') ?? given.get('name') ?? '');
  if (anchor) kept.push(['id', addresses.scope + anchor]);
  return `<${tag}${kept.map(([name, value]) => ` ${name}="${escapeHtml(value)}"`).join('')}>`;
}

function closeFrom(open: string[], depth: number): string {
  return open
    .splice(depth)
    .reverse()
    .map((tag) => `</${tag}>`)
    .join('');
}

function asText(html: string): string {
  return html.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
