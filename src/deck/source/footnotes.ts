import type { Token } from '../../markdown/index.js';

const REFERENCE = /\[\^([^\][]+)\]/g;

/**
 * Numbers the footnotes, and moves each after the text that first refers to it. One that nothing refers to stays where
 * it was written. A definition is a `footnote` token holding its label, followed by its text.
 */
export function placeFootnotes(tokens: readonly Token[]): Token[] {
  const definitions = new Map<string, Token[]>();
  for (const [index, { type, content }] of tokens.entries()) {
    if (type === 'footnote' && !definitions.has(content)) definitions.set(content, tokens.slice(index, index + 2));
  }
  if (definitions.size === 0) return [...tokens];

  const numbers = new Map<string, number>();
  const followers = new Map<Token, Token[]>();
  for (const [index, token] of tokens.entries()) {
    if (token.type !== 'inline' || tokens[index - 1]?.type === 'footnote') continue;
    for (const child of token.children?.filter(({ type }) => type === 'text') ?? []) {
      child.content = child.content.replace(REFERENCE, (written, label: string) => {
        const definition = definitions.get(label);
        if (!definition) return written;
        if (!numbers.has(label)) {
          numbers.set(label, numbers.size + 1);
          followers.set(token, [...(followers.get(token) ?? []), ...definition]);
          const mark = definition[1]?.children?.[0];
          if (mark) mark.content = mark.content.replace(`[^${label}]:`, `[${numbers.size}]`);
        }
        return `[${numbers.get(label)}]`;
      });
    }
  }
  const moved = new Set([...followers.values()].flat());
  return tokens.flatMap((token) => (moved.has(token) ? [] : [token, ...(followers.get(token) ?? [])]));
}
