import { createParser, type Token } from '../../markdown/index.js';
import { verbatim } from './as-typed.js';
import { readInline } from './inline.js';
import { type Line, literalLines, spansOf } from './lines.js';
import { tableLines } from './tables.js';

/** The parser drops what is nested a hundred deep. */
const DEEPEST = 90;
const WIDEST_INDENT = 24;
const BOX = /^\[([ xX])\] +/;

export function parseLines(text: string, monospace: boolean): Line[] {
  const tokens = tokensOf(text);
  if (tokens.some(({ level }) => level > DEEPEST)) return literalLines(text);
  const source = text.split('\n');
  const page = new Page();
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (token.type === 'table_open') {
      const start = index;
      while (tokens[index]?.type !== 'table_close') index++;
      page.add(tableLines(tokens.slice(start, index), source, monospace));
    } else if (token.type === 'inline') page.addText(token, tokens[index - 1] as Token);
    else if (token.tag === 'code') page.add(codeLines(token));
    else if (token.type === 'hr') page.add(literalLines('──────────'));
    else page.nest(token);
  }
  return page.lines;
}

function tokensOf(text: string): Token[] {
  const parser = createParser({ html: false }).use(verbatim);
  // Any other link leads nowhere from a room, and stays as it was typed.
  parser.validateLink = (address) => /^(?:https?:\/\/|mailto:|tel:)/i.test(address);
  parser.normalizeLinkText = (address) => address;
  const env: { references?: Record<string, { href: string; title: string }> } = {};
  const tokens = parser.parse(text, env);
  if (!env.references) return tokens;
  const used = new Set(
    tokens.flatMap(({ children }) => children ?? []).map((token) => token.attrGet('href') ?? token.attrGet('src')),
  );
  // `[PR]: https://…` that nothing refers to is meant to be read.
  return Object.values(env.references).every(({ href }) => used.has(href))
    ? tokens
    : parser.disable('reference').parse(text, {});
}

function codeLines({ info, content }: Token): Line[] {
  const [, language = '', caption = ''] = /^\s*([\w+#.-]{1,20}(?!\S))?\s*(.*)/s.exec(info) ?? [];
  const block = { language };
  const code = content.trim() ? content.replace(/\n$/, '').split('\n') : [];
  return [...(caption ? literalLines(caption) : []), ...code.map((text) => ({ spans: [{ text, styles: [] }], block }))];
}

/** Flattens nested blocks into lines. */
class Page {
  readonly lines: Line[] = [];
  readonly #lists: { items: number; first: string; width: number }[] = [];
  #quotes = 0;
  #gap = false;
  /** The start of the next line, once a list item has opened. */
  #lead = '';

  nest({ type, tag, nesting, info, markup, level }: Token): void {
    const list = this.#lists.at(-1);
    if (level === 0) this.#gap = true;
    if (tag === 'blockquote') this.#quotes += nesting;
    else if (type.endsWith('list_open')) this.#lists.push({ items: 0, first: '', width: 0 });
    else if (type.endsWith('list_close')) this.#lists.pop();
    else if (type === 'list_item_close') this.#flushLead();
    else if (type === 'list_item_open' && list) {
      list.first ||= info;
      list.items++;
      // Only `1. 1. 1.` is counted: any other number may be a date's.
      const number = info === '1' && list.first === '1' && !this.#lead ? list.items : info;
      const marker = info ? `${number}${markup} ` : this.#lists.length > 1 ? '◦ ' : '• ';
      list.width = 0;
      this.#lead = (this.#lead || this.#indent()) + marker;
      list.width = marker.length + 1;
      if (this.#lead.length > 2 * WIDEST_INDENT) this.#flushLead();
    }
  }

  addText({ children }: Token, opener: Token): void {
    const first = children?.[0];
    const box = this.#lead && first?.type === 'text' && BOX.exec(first.content);
    if (box) {
      this.#lead = `${this.#lead.replace(/[•◦] $/, '')}${box[1] === ' ' ? '☐' : '☑'} `;
      first.content = first.content.slice(box[0].length);
    }
    if (!this.#lead && !opener.hidden) this.#gap = true;
    this.add(readInline(children ?? [], opener.type === 'heading_open').map((spans) => ({ spans })));
  }

  add(lines: Line[]): void {
    if (lines[0]?.block || lines[0]?.spans.length === 0) this.#flushLead();
    for (const line of lines) this.#push(line);
    if (this.#lists.length === 0) this.#gap = true;
  }

  #push(line: Line): void {
    const lead = line.block ? '' : this.#lead || this.#indent();
    this.lines.push({ ...line, lead, quoted: this.#quotes > 0 && !line.block, gap: this.#gap });
    this.#lead = '';
    this.#gap = false;
  }

  #flushLead(): void {
    if (!this.#lead) return;
    this.lines.push({ spans: spansOf(this.#lead.trimEnd()), quoted: this.#quotes > 0, gap: this.#gap });
    this.#lead = '';
    this.#gap = false;
  }

  #indent(): string {
    return ' '.repeat(
      Math.min(
        WIDEST_INDENT,
        this.#lists.reduce((sum, { width }) => sum + width, 0),
      ),
    );
  }
}
