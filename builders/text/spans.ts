import type { Span, Text } from '../content.js';

// XML cannot carry these, and one of them makes the whole file unreadable.
const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Cs}\uFFFE\uFFFF]/gu;

export function printable(text: string): string {
  return text.replace(/[\t\v\f]/g, ' ').replace(UNPRINTABLE, '');
}

export function toSpans(text: Text, style?: Partial<Span>): Span[] {
  return (typeof text === 'string' ? [text] : text)
    .map((part) => (typeof part === 'string' ? { text: part } : part))
    .map((span) => ({ ...span, ...style, text: printable(span.text) }))
    .filter((span) => span.text);
}

export function plainText(spans: readonly Span[]): string {
  return spans.map((span) => span.text).join('');
}

/** The part between two offsets into the plain text, with its styles. */
export function sliceSpans(spans: readonly Span[], from: number, to: number): Span[] {
  let offset = 0;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(0, from - offset), Math.max(0, to - offset));
    offset += span.text.length;
    return text ? [{ ...span, text }] : [];
  });
}
