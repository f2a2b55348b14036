import type { Span } from '../../../builders/index.js';
import { createParser, type MarkdownIt } from '../../markdown/index.js';
import { readInline } from './inline.js';

const ICON = /\bfa[bklrs]?:fa-[\w-]+/g;

let parser: MarkdownIt | undefined;

export function hasPicture(label: string): boolean {
  return label.search(ICON) >= 0 || /<img\b/i.test(label);
}

/** A Mermaid label as styled text. Outside a Markdown string only `**` is markup, so `__init__` and `a*b*c` stay. */
export function labelOf(label: string, type: string): Span[] {
  const lines = label
    .replace(ICON, '')
    .trim()
    .replace(/\s*\n\s*/g, '<br>');
  const source = type === 'markdown' ? lines : lines.replace(/(?<!\*)\*(?!\*)|[\\`[\]~_]/g, '\\$&');
  parser ??= createParser({ html: true });
  return parser
    .parseInline(source, {})
    .flatMap((token) => readInline(token, 0).pieces)
    .flatMap((piece) => (Array.isArray(piece) ? piece : []));
}
