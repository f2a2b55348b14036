export const STYLES = ['bold', 'italic', 'strike'] as const;
export type Style = (typeof STYLES)[number];

/** A stretch of one line that looks the same throughout. */
export interface Span {
  text: string;
  styles: readonly Style[];
  code?: boolean;
  href?: string;
  /** An address that was typed with no markup around it. */
  bare?: boolean;
}

/** A message is a flat list of these, so any stretch of it can be written as a well-formed part. */
export interface Line {
  spans: Span[];
  /** A list's indentation and marker. */
  lead?: string;
  quoted?: boolean;
  /** Whether a blank line comes before it. */
  gap?: boolean;
  /** The lines of one code block share this object. */
  block?: { language: string };
}

const ADDRESS_CHARACTER = /(?:(?!\*\*|~~)[^\s<>"`|\\()[\]])/.source;
export const AFTER_SCHEME = `://(?:${ADDRESS_CHARACTER}|\\(${ADDRESS_CHARACTER}*\\)|\\[${ADDRESS_CHARACTER}*\\])+`;
const ADDRESS = new RegExp(`(\\bhttps?${AFTER_SCHEME}(?<![.,;:!?'*~]))`);

const INLINE_MARK = /[\\`*[<|\0]|~~|&#?\w+;|(?<![a-z\d])_|_(?![a-z\d])/i;
const LINE_MARK = /^(?:[-+>=#:]|\d+[.)](?!\S))|^[^\S\n]|[^\S\n]$|[\r\u2028\u2029]/m;

export function mayBeMarkdown(text: string): boolean {
  return INLINE_MARK.test(text) || LINE_MARK.test(text);
}

export function spansOf(text: string, styles: readonly Style[] = []): Span[] {
  return text
    .split(ADDRESS)
    .map((piece, index): Span => ({ text: piece, styles, ...(index % 2 === 1 && { href: piece, bare: true }) }))
    .filter((span) => span.text !== '');
}

export function literalLines(text: string): Line[] {
  return text.split('\n').map((line) => ({ spans: spansOf(line) }));
}

/** What the parser makes of a text with no marks. */
export function unmarkedLines(text: string): Line[] {
  return text.split(/\n{2,}/).flatMap((paragraph) =>
    paragraph
      .split('\n')
      .filter(Boolean)
      .map((line, index) => ({ spans: spansOf(line), gap: index === 0 })),
  );
}

export function textOf(spans: Span[]): string {
  return spans.map(({ text }) => text).join('');
}

/** For where a link cannot hide its address. */
export function spelledOut({ text, href }: Span): string {
  return href === undefined || href === text || href === `mailto:${text}` ? text : `${text} (${href})`;
}

/** Neighbours with the same key, in order. */
export function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && keyOf(last[0]) === keyOf(item)) last.push(item);
    else runs.push([item]);
  }
  return runs;
}
