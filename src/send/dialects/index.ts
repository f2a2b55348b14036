import type { Message } from '../message.js';
import type { Part } from '../provider.js';
import { html, plain, telegram, withoutRoomPing } from './html.js';
import { type Line, literalLines, mayBeMarkdown, spansOf, textOf, unmarkedLines } from './lines.js';
import { discord, mattermost, teams } from './markdown.js';
import { googleChat, slack } from './mrkdwn.js';
import { split } from './split.js';
import { write } from './write.js';

const SYNTAXES = { slack, telegram, discord, 'google-chat': googleChat, teams, mattermost, html, plain };

export type Dialect = keyof typeof SYNTAXES;

/** Renders a message's text and splits it, measuring each part as it will be sent. It gives up after 31 parts. */
export async function compose(
  message: Message,
  dialect: Dialect,
  { most, size = ({ text }) => text.length }: { most: number; size?(part: Part): number },
  options: { subject?: boolean } = {},
): Promise<Part[]> {
  if (message.text.trim() === '') return [];
  const syntax = SYNTAXES[dialect];
  const partOf = (lines: Line[]): Part =>
    dialect === 'html'
      ? { text: withoutRoomPing(write(lines, plain)), html: write(lines, html) }
      : { text: write(lines, syntax) };
  let lines = await linesOf(message, syntax.monospace);
  if (message.subject && options.subject !== false)
    lines = [{ spans: spansOf(message.subject, ['bold']) }, ...lines.with(0, { ...(lines[0] as Line), gap: false })];
  if (most === Number.POSITIVE_INFINITY) return [partOf(lines)];
  return split(lines, (part) => size(partOf(part)) <= most).map(partOf);
}

async function linesOf(message: Message, monospace: boolean): Promise<Line[]> {
  const { text } = message;
  if (message.plain) return literalLines(text);
  if (!mayBeMarkdown(text)) return unmarkedLines(text);
  const { parseLines } = await import('./parse.js');
  const lines = parseLines(text, monospace);
  // A text of nothing but marks, such as `#`, is still a message.
  return lines.some(({ spans }) => textOf(spans).trim() !== '') ? lines : literalLines(text);
}
