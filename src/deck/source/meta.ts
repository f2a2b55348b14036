import type { Span } from '../../../builders/index.js';
import { readInline } from './inline.js';
import type { Leftovers } from './leftovers.js';
import { parseLine } from './syntax.js';

// These are acted on elsewhere, or ask for what every deck has.
const SETTLED = /^(?:marp: .*|headingdivider: .*|paginate: true|size: 16:9|aspectratio: 169|slide-level: 2|lang: .*)$/i;

/** Front matter that knows which of its keys were used. */
export class FrontMatter {
  readonly meta: Record<string, unknown>;
  private readonly taken = new Set<string>();
  private readonly leftovers: Leftovers;

  constructor(meta: Record<string, unknown>, leftovers: Leftovers) {
    this.meta = meta;
    this.leftovers = leftovers;
  }

  take(key: string): unknown {
    this.taken.add(key);
    return this.meta[key];
  }

  text(key: string): string {
    return metaText(this.take(key));
  }

  spans(key: string): Span[] {
    return spansOfLine(this.text(key), 1, this.leftovers);
  }

  reportRest(): void {
    for (const [key, value] of Object.entries(this.meta)) {
      const entry = `${key}: ${metaText(value)}`;
      if (metaText(value) && !this.taken.has(key) && !SETTLED.test(entry)) this.leftovers.add(entry, 1);
    }
  }
}

export function metaText(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  return Object.values(value ?? {})
    .map(metaText)
    .filter(Boolean)
    .join(', ');
}

/** Markdown in a place that holds only text. */
export function spansOfLine(markdown: string, line: number, leftovers: Leftovers): Span[] {
  if (!markdown) return [];
  const { pieces, notes, unused } = readInline(parseLine(markdown), line);
  const images = pieces.flatMap((piece) => (Array.isArray(piece) ? [] : `![${piece.alt}](${piece.source})`));
  for (const markup of [...notes, ...unused, ...images]) leftovers.add(markup, line);
  return pieces.flatMap((piece) => (Array.isArray(piece) ? piece : []));
}
