export interface Span {
  start: number;
  end: number;
}

/** A tag from its opener to its closer. It gives up at the next opener, which keeps the search linear. */
const tag = (open: string, close: string): string => `${open}(?:(?!${open})[^]){0,20000}?${close}`;

const TEMPLATE_TAG = new RegExp(
  [
    tag('\\{\\{', '\\}\\}'), // Jinja, Django, Go, Handlebars
    tag('\\{%', '%\\}'),
    tag('\\{#', '#\\}'),
    tag('\\{!!', '!!\\}'), // Blade
    tag('<%', '%>'), // EJS, ERB, JSP
    tag('<\\?', '\\?>'), // PHP
    tag('\\[%', '%\\]'), // Template Toolkit
    tag('\\[\\[[$#]', '\\]\\]'), // Thymeleaf
    tag('[$#]\\{', '\\}'), // FreeMarker, envsubst
    /<\?(?:php|=)|<\/?#\w|<!--#/.source,
    /@[\w.]{1,80}[([][^()[\]\n]{0,200}[)\]]|(?<!\w)@[\w({*:@]/.source, // Razor, @NAME@
    /%[A-Z][A-Z\d_]{2,80}%|%\(\w{1,80}\)[sdr]/.source,
  ].join('|'),
  'g',
);

/** A comment that holds one name, in capitals or marked off, just before the error: a build step puts a value there. */
const PLACEHOLDER_COMMENT = /(?:\/\*|<!--) ?(?:[A-Z][A-Z\d_:]{2,80}|[_@%{][\w@%{}:]{3,80}) ?(?:\*\/|-->)[\s;]*$/;

const SERVER_ONLY = new RegExp(
  [
    tag('\\{#\\s', '#\\}'),
    tag('<%', '%>'),
    tag('<\\?php', '\\?>'),
    tag('\\{\\{!--', '--\\}\\}'),
    tag('@\\*', '\\*@'),
    tag('\\{% comment', '\\{% endcomment'),
  ].join('|'),
  'g',
);

/**
 * Whether a template tag stands at or before the place where parsing stopped, so that the browser will get other text.
 * A tag wholly inside one of `inert`, the strings and comments read so far, cannot be what stopped it.
 */
export function templateExplains(code: string, stoppedAt: number, inert: Span[]): boolean {
  if (PLACEHOLDER_COMMENT.test(code.slice(Math.max(0, stoppedAt - 200), stoppedAt))) return true;
  const spans = inert.toSorted((a, b) => a.start - b.start).values();
  const ends = new Set(inert.map(({ end }) => end));
  let span: Span | undefined = spans.next().value;
  for (const { 0: text, index } of code.matchAll(TEMPLATE_TAG)) {
    if (index > stoppedAt) return false;
    // JavaScript's own substitution, straight after a piece of a template literal.
    if (text.startsWith('$') && ends.has(index)) continue;
    while (span && span.end <= index) span = spans.next().value;
    if (!span || index < span.start || index + text.length > span.end) return true;
    // Branches may be hidden in comments, and declare one name twice.
    if (/^(?:\{%|\{\{|<%|<\?php)\W{0,3}else/.test(text) && code[span.start] === '/') return true;
  }
  return false;
}

/** The page with the script tags inside template comments and server-side code defused; each offset stays. */
export function withoutServerScripts(page: string): string {
  return page.replace(SERVER_ONLY, (block) =>
    /<(\/?)script/i.exec(block)?.[1] === '' ? block.replace(/<(?=\/?script)/gi, ' ') : block,
  );
}
