import { escapeAttrValue, FilterXSS } from 'xss';

const PLAIN_TAGS =
  'b blockquote br caption center code dd del div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i ins kbd li mark p pre s samp small span strong sub summary sup table tbody tfoot thead tr u ul';

const ALLOWED: Record<string, string[]> = {
  ...Object.fromEntries(PLAIN_TAGS.split(' ').map((tag) => [tag, []])),
  a: ['href', 'title'],
  abbr: ['title'],
  details: ['open'],
  img: ['src', 'alt', 'title', 'width', 'height'],
  ol: ['start'],
  td: ['align', 'colspan', 'rowspan'],
  th: ['align', 'colspan', 'rowspan'],
};

/** Keeps harmless HTML. Any other tag is shown as text, since `List<Order>` is more often meant than a tag. */
export function sanitize(html: string, imageUrl: (source: string) => string | undefined): string {
  const filter = new FilterXSS({
    whiteList: ALLOWED,
    // A lone tag in a sentence is being talked about, and stays as text.
    stripIgnoreTagBody:
      /<(script|style)\b/i.test(html) && /<\/(script|style)>/i.test(html) ? ['script', 'style'] : false,
    onTagAttr(tag, name, value) {
      if (tag !== 'img' || name !== 'src') return undefined;
      const url = imageUrl(value);
      return url ? `src="${escapeAttrValue(url)}"` : '';
    },
  });
  return filter.process(html);
}
