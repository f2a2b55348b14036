import type { Message } from '../message.js';
import type { Part } from '../provider.js';

export type Dialect = 'slack' | 'telegram' | 'discord' | 'google-chat' | 'teams' | 'mattermost' | 'html' | 'plain';

/** A first cut that fixes the signature: it splits at characters and renders no markup yet. */
export async function compose(
  message: Message,
  dialect: Dialect,
  { most, size = ({ text }) => text.length }: { most: number; size?(part: Part): number },
  options: { subject?: boolean } = {},
): Promise<Part[]> {
  if (message.text === '') return [];
  const escaped = (text: string): string => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');
  const partOf = (text: string): Part =>
    dialect === 'html'
      ? { text, html: escaped(text) }
      : { text: /slack|telegram/.test(dialect) ? escaped(text) : text };
  const split = (characters: string[]): Part[] => {
    const part = partOf(characters.join(''));
    if (size(part) <= most || characters.length < 2) return [part];
    return [...split(characters.slice(0, characters.length >> 1)), ...split(characters.slice(characters.length >> 1))];
  };
  return split([...[options.subject !== false && message.subject, message.text].filter(Boolean).join('\n')]);
}
