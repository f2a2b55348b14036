import type { Span, Text } from '../../../builders/index.js';
import { plainText, toSpans } from '../../../builders/text/index.js';

export function words(text: Text = ''): string {
  return plainText(toSpans(text));
}

export function trim(spans: Span[]): Span[] {
  const filled = ({ text }: Span): boolean => text.trim() !== '';
  const kept = spans.slice(Math.max(0, spans.findIndex(filled)), spans.findLastIndex(filled) + 1);
  const [first, last] = [kept[0], kept.at(-1)];
  if (first) first.text = first.text.trimStart();
  if (last) last.text = last.text.trimEnd();
  return kept;
}
