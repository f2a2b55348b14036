import { withoutTags } from './html.js';
import type { Token } from './parser.js';
import { decodeEntities } from './references.js';

/** The words that a reader sees, without markup. */
export function plainText(tokens: readonly Token[]): string {
  return tokens.map((token) => wordsOf(token) + (token.block ? '\n' : '')).join('');
}

function wordsOf({ type, children, content }: Token): string {
  // An image's description is read out, but not seen.
  if (type === 'image') return '';
  if (children) return plainText(children);
  if (type.endsWith('break')) return ' ';
  return type.startsWith('html_') ? decodeEntities(withoutTags(content)) : content;
}

/** The first `#` heading: its text, and the index of its opening token. */
export function firstHeading(tokens: readonly Token[]): { text: string; index: number } | undefined {
  const index = tokens.findIndex(({ type, tag, level }) => type === 'heading_open' && tag === 'h1' && level === 0);
  if (index < 0) return undefined;
  return {
    text: plainText(tokens.slice(index + 1, index + 2))
      .replace(/\s+/g, ' ')
      .trim(),
    index,
  };
}

/** A heading's anchor, as GitHub makes it, so that `[…](#a-heading)` works. */
export function slugOf(text: string): string {
  return text
    .trim()
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}
