import type { MarkdownIt, StateCore, Token } from 'markdown-it';

const SHOWN =
  'a abbr b blockquote br caption center cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strike strong sub summary sup table tbody td tfoot th thead tr tt u ul var wbr';
const UNWRAPPED = 'article aside body col colgroup font footer head header html main nav picture section source';
const ROLES = new Map([
  ...SHOWN.split(' ').map((tag) => [tag, 'shown'] as const),
  ...UNWRAPPED.split(' ').map((tag) => [tag, 'unwrapped'] as const),
]);
const TAG = /<\/?([a-z][a-z0-9-]*)(?=[\s/>])[^<>]*>/gi;
const CODE_EDGE = /<(\/?)(script|style)(?=[\s>])[^<>]*>/gi;
const BREAKS_WORDS = /^(?:br|d[dt]|div|h[1-6r]|li|p|summary|t[dhr])$/i;

/** Whether a tag formats its content, or is dropped and leaves its content. Any other is text, like `List<Order>`. */
export function roleOfTag(name: string): 'shown' | 'unwrapped' | undefined {
  return ROLES.get(name.toLowerCase());
}

/** HTML without the tags that a reader does not see. Entities stay. */
export function withoutTags(html: string): string {
  return html.replace(TAG, (tag, name: string) => (roleOfTag(name) ? (BREAKS_WORDS.test(name) ? ' ' : '') : tag));
}

/** Drops scripts and style sheets, and turns what only looks like a tag into text. This is no sanitiser. */
export function looseHtml(parser: MarkdownIt): void {
  parser.core.ruler.push('loose_html', ({ tokens }: StateCore) => {
    for (const block of tokens) {
      if (block.type === 'html_block') block.content = withoutCode(block.content);
      else if (block.children && block.content.includes('<')) block.children = tidyInline(block.children);
    }
  });
}

function withoutCode(html: string): string {
  let kept = '';
  let from = 0;
  let start: number | undefined;
  for (const { 0: edge, 1: closing, index } of html.matchAll(CODE_EDGE)) {
    if (!closing) start ??= index;
    else if (start !== undefined) {
      kept += html.slice(from, start);
      from = index + edge.length;
      start = undefined;
    }
  }
  return kept + html.slice(from);
}

function tidyInline(tokens: Token[]): Token[] {
  const tags = new Set(tokens.flatMap(({ type, content }) => (type === 'html_inline' ? content : [])));
  const kept: Token[] = [];
  let codeStart: number | undefined;
  for (const token of tokens) {
    kept.push(token);
    if (token.type !== 'html_inline') continue;
    const [, closing, name = ''] = /^<(\/?)([\w-]+)/.exec(token.content) ?? [];
    const isTypeParameter = /^<[A-Z]>$/.test(token.content) && !tags.has(`</${name}>`);
    if (isTypeParameter || !roleOfTag(name)) token.type = 'text';
    // A lone `<script>` is being talked about, and stays.
    if (!/^(?:script|style)$/i.test(name)) continue;
    if (!closing) codeStart ??= kept.length - 1;
    else if (codeStart !== undefined) {
      // Emphasis that starts or ends in there still needs both of its ends.
      for (const edge of kept.splice(codeStart)) if (edge.nesting !== 0) kept.push(edge);
      codeStart = undefined;
    }
  }
  return kept;
}
