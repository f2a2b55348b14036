import type { MarkdownIt, StateInline, Token } from 'markdown-it';

const WIKILINK = /(!?)\[\[(?! )([^[\]\n]{1,500})\]\](?!\()/y;
const ANY_WIKILINK = /\[\[(?! )[^[\]\n]{1,500}\]\]/g;
const IMAGE_NAME = /\.(?:png|jpe?g|gif|webp|avif|svg|bmp)$/i;
const SIZE = /^(\d+)(?:x\d+)?$/;

/** `[[Name#Heading|label]]` is a link and `![[pic.png|300]]` an image, both at `wikilink:…`. `![[note]]` is an `embed`. */
export function wikilinks(parser: MarkdownIt): void {
  // A label's pipe must not end a table cell. NUL can stand in for it, since the parser has replaced every real one.
  parser.core.ruler.before('block', 'hide_pipes', (state) => {
    state.src = state.src.replace(ANY_WIKILINK, (link) => link.replace(/(?<!\\)\|/g, '\0'));
  });
  parser.core.ruler.after('block', 'restore_pipes', ({ tokens }) => {
    for (const token of tokens) token.content = token.content.replaceAll('\0', '|');
  });
  parser.inline.ruler.before('link', 'wikilink', readWikilink);
  parser.renderer.rules.embed = (tokens, index) => {
    const token = tokens[index] as Token;
    return `<a${parser.renderer.renderAttrs(token)}>${parser.utils.escapeHtml(token.content)}</a>`;
  };
}

function readWikilink(state: StateInline, silent: boolean): boolean {
  WIKILINK.lastIndex = state.pos;
  const [whole, bang, inside = ''] = WIKILINK.exec(state.src) ?? [];
  // A silent call comes from the search for the end of a link's label, where these are only brackets.
  if (!whole || silent || state.pos + whole.length > state.posMax) return false;
  const [target = '', ...labels] = inside.split(/\\?\|/).map((part) => part.trim());
  const [name = '', ...headings] = target.split('#').map((part) => part.trim());
  if (!name && !headings.at(-1)) return false;

  const file = name && `wikilink:${name.replace(/[%?]/g, encodeURIComponent)}`;
  const href = headings.length > 0 ? `${file}#${headings.at(-1)}` : file;
  const label = labels.join('|') || [name, ...headings].filter(Boolean).join(' › ');
  if (bang && IMAGE_NAME.test(name)) pushImage(state, file, name, labels);
  else if (state.linkLevel > 0) state.push('text', '', 0).content = label;
  else if (bang && name) Object.assign(state.push('embed', '', 0), { attrs: [['href', href]], content: label });
  else {
    state.push('link_open', 'a', 1).attrSet('href', href);
    state.push('text', '', 0).content = label;
    state.push('link_close', 'a', -1);
  }
  state.pos += whole.length;
  return true;
}

function pushImage(state: StateInline, source: string, name: string, labels: string[]): void {
  const width = SIZE.exec(labels.at(-1) ?? '')?.[1];
  const alt = new state.Token('text', '', 0);
  alt.content = (width ? labels.slice(0, -1) : labels).join('|') || name;
  const image = Object.assign(state.push('image', 'img', 0), { content: alt.content, children: [alt] });
  image.attrSet('src', source);
  image.attrSet('alt', '');
  if (width) image.attrSet('width', width);
}
