import type { Span } from '../../../builders/index.js';
import { linkTarget } from '../../../builders/text/index.js';
import type { Token } from '../../markdown/index.js';
import { attributePatterns } from './attributes.js';
import { trim } from './spans.js';

type Style = 'bold' | 'italic' | 'strike' | 'code';

const STYLES = new Map<string, Style>([
  ['strong', 'bold'],
  ['b', 'bold'],
  ['em', 'italic'],
  ['i', 'italic'],
  ['s', 'strike'],
  ['del', 'strike'],
  ['code', 'code'],
  ['kbd', 'code'],
]);
// Any other name in angle brackets, as in List<String>, is the author's text.
const BREAKING_TAGS =
  /^(?:p|div|center|details|summary|section|figure|figcaption|blockquote|pre|ul|ol|li|h[1-6]|hr|table|thead|tbody|tr)$/;
const QUIET_TAGS = /^(?:span|u|ins|mark|small|big|font|abbr|picture|td|th)$/;

export interface ImageReference {
  source: string;
  alt: string;
  line: number;
}

export interface Inline {
  /** Text, cut where a picture stands in it. */
  pieces: (Span[] | ImageReference)[];
  notes: string[];
  /** Markup that has no effect on a slide. */
  unused: string[];
}

export function readInline(token: Token, firstLine: number, isHeading = false): Inline {
  let spans: Span[] = [];
  const inline: Inline = { pieces: [spans], notes: [], unused: [] };
  const style: Omit<Span, 'text'> = {};
  let line = firstLine;
  const write = (text: string, extra?: Partial<Span>): void => {
    if (text) spans.push({ ...style, ...extra, text });
  };
  const image = (source: string, alt: string): void => {
    spans = [];
    inline.pieces.push({ source, alt, line }, spans);
  };
  const mark = (tag: string, opens: boolean, address?: string): void => {
    const name = STYLES.get(tag);
    if (name) style[name] = opens;
    else style.link = address;
    if (!name && address && !linkTarget(address)) inline.unused.push(`a link to ${address}`);
  };

  function html(source: string): void {
    const [, slash, tag = ''] =
      /^<(\/?)([a-z][a-z\d]*)(?=[\s/>])/.exec(source.replace(/^<(?:BR|IMG)/, (name) => name.toLowerCase())) ?? [];
    if (isHeading && /^<!--\s*fit\s*-->$/.test(source)) inline.unused.push(source);
    else if (source.startsWith('<!--')) inline.notes.push(source.slice(4, -3).trim());
    else if (tag === 'img') image(attribute(source, 'src') ?? '', attribute(source, 'alt') ?? '');
    else if (tag === 'br') write('\n');
    else if (tag === 'sup' || tag === 'sub') style.script = slash ? undefined : tag === 'sup' ? 'super' : 'sub';
    else if (tag === 'a' || STYLES.has(tag)) mark(tag, !slash, attribute(source, 'href'));
    else if (BREAKING_TAGS.test(tag)) write(spans.findLast(({ text }) => text !== ' ')?.text === '\n' ? '' : '\n');
    else write(QUIET_TAGS.test(tag) ? (/^t[dh]$/.test(tag) && slash ? ' ' : '') : source);
  }

  const children = token.children ?? [];
  function withoutAttributes(text: string, index: number): string {
    if (!text.includes('{')) return text;
    const drop = (attributes: string, kept = ''): string => {
      inline.unused.push(attributes);
      return kept;
    };
    const { leading, trailing, span } = attributePatterns();
    const follows = /^(?:image|link_close|code_inline)$/.test(children[index - 1]?.type ?? '');
    const rest = follows ? text.replace(leading, (found) => drop(found)) : text;
    const ends = isHeading && index === children.length - 1;
    return (ends ? rest.replace(trailing, (found) => drop(found)) : rest).replace(span, (_, inner, found) =>
      drop(found, inner),
    );
  }

  for (const [index, child] of children.entries()) {
    // The title of a link or an image is a tooltip, which a slide does not have.
    if (child.attrGet('title')) inline.notes.push(String(child.attrGet('title')));
    if (child.type === 'softbreak' || child.type === 'hardbreak') {
      line++;
      write(child.type === 'softbreak' ? ' ' : '\n');
    } else if (child.type === 'image') image(String(child.attrGet('src')), altText(child));
    else if (child.type === 'html_inline') html(child.content);
    else if (child.type === 'code_inline') write(child.content, { code: true });
    else if (child.nesting !== 0) mark(child.tag, child.nesting > 0, child.attrGet('href')?.toString());
    else write(withoutAttributes(child.content, index));
  }
  inline.pieces = inline.pieces.map((piece) => (Array.isArray(piece) ? trim(piece) : piece));
  return inline;
}

function attribute(tag: string, name: string): string | undefined {
  const [, double, single, bare] =
    new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, 'i').exec(tag) ?? [];
  return (double ?? single ?? bare)?.replaceAll('&amp;', '&');
}

function altText(image: Token): string {
  return (image.children ?? []).map(({ content }) => content).join('');
}
