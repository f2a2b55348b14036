import type { Span, Text } from '../content.js';

// XML cannot carry these, and one of them makes the whole file unreadable.
// biome-ignore lint/suspicious/noControlCharactersInRegex: naming them by their class takes a millisecond to compile.
const UNPRINTABLE = /[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (sign) => ('\t\v\f'.includes(sign) ? ' ' : ''));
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

/** Gives the part between two offsets into the plain text, with its styles. Parts must be asked for in order. */
export function spanCutter(spans: readonly Span[]): (from: number, to: number) => Span[] {
  let [index, offset] = [0, 0];
  return (from, to) => {
    const part: Span[] = [];
    for (let span = spans[index]; span; span = spans[++index]) {
      const text = span.text.slice(Math.max(0, from - offset), to - offset);
      if (text) part.push({ ...span, text });
      if (offset + span.text.length > to) break;
      offset += span.text.length;
    }
    return part;
  };
}
