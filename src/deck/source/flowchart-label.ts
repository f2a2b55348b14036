import type { Span } from '../../../builders/index.js';
import { createParser, type MarkdownIt } from '../../markdown/index.js';
import { readInline } from './inline.js';

const ICON = /\bfa[bklrs]?:fa-[\w-]+/g;
// In a plain label only tags, entities and `**` around words are markup, so `__init__` and `x**2` stay as written.
const SIGNS = /(<\/?[a-z][^<>]*>)|(?<![a-z\d])\*\*(\S|\S.*?\S)\*\*|[\\`[\]~_*]/gi;

// Mermaid breaks a plain label at a written `\n` too. That of a path such as C:\new is spared.
const LINE_BREAK = /\n|(?<!\b[A-Z]:(?:\\\S{0,200})?)\\n/;

let parser: MarkdownIt | undefined;

export function hasPicture(label: string): boolean {
  return label.search(ICON) >= 0 || /<img\b/i.test(label);
}

/** A Mermaid label as styled text. */
export function labelOf(label: string, type: string): Span[] {
  const source = label
    .replace(ICON, '')
    .split(type === 'markdown' ? '\n' : LINE_BREAK)
    .map((line) => line.trim())
    .join('<br>');
  parser ??= createParser({ html: true });
  return parser
    .parseInline(type === 'markdown' ? source : escapeSigns(source), {})
    .flatMap((token) => readInline(token, 0).pieces)
    .flatMap((piece) => (Array.isArray(piece) ? piece : []));
}

function escapeSigns(text: string): string {
  return text.replace(SIGNS, (sign, tag, bold) => tag ?? (bold ? `<b>${escapeSigns(bold)}</b>` : `\\${sign}`));
}
