import type { Code, Paragraph, Span } from '../content.js';
import { nestedTooDeep, underFloor } from '../problems.js';
import { plainText, spanCutter, toSpans } from '../text/spans.js';
import { LINE_PITCH, wrap } from '../text/wrap.js';
import { type Flow, type Row, type Setting, staysWithNext } from './flow.js';
import { PADDING, type SetParagraph, sizesDown, type TextShape } from './page.js';

const DEEPEST = 9;
// PowerPoint counts only within this range.
const [FIRST_NUMBER, LAST_NUMBER] = [1, 32767];

export interface Passage extends SetParagraph {
  keepWithNext: boolean;
  line?: number;
}

/** Takes paragraphs that are all quoted, or all not. */
export function proseFlow(paragraphs: readonly Paragraph[], { size, floor, room, inCard }: Setting): Flow {
  const highest = paragraphs.reduce(
    (most, { marker }) => (typeof marker === 'number' ? Math.max(most, marker) : most),
    0,
  );
  const hangEms = Math.max(1.1, 0.85 + 0.56 * (highest ? String(highest).length : 0));

  const passages = paragraphs.map(
    ({ text, marker, depth = marker === undefined ? 0 : 1, heading, size: asked, line }, index): Passage => {
      if (depth > DEEPEST) throw nestedTooDeep(DEEPEST, line);
      if (asked !== undefined && !(asked >= floor)) throw underFloor(asked, floor, line);
      const hang = (asked ?? size) * hangEms;
      const spans = toSpans(text, heading ? { bold: true } : undefined);
      const uncountable = typeof marker === 'number' && (marker < FIRST_NUMBER || marker > LAST_NUMBER);
      return {
        spans: uncountable ? [{ text: `${marker}. ` }, ...spans] : spans,
        size: asked ?? (depth > 1 ? Math.max(floor, size - 2) : heading && inCard ? size + 4 : size),
        colour: heading ? 'accent' : undefined,
        spaceBefore: Math.round(size * (heading ? 0.9 : depth > 1 ? 0.3 : inCard ? 0.4 : depth > 0 ? 0.55 : 0.7)),
        list:
          depth > 0
            ? {
                depth,
                indent: (uncountable ? depth - 1 : depth) * hang,
                hang,
                marker: uncountable ? undefined : marker,
              }
            : undefined,
        keepWithNext: heading || (paragraphs[index + 1]?.depth ?? 0) > depth || plainText(spans).endsWith(':'),
        line,
      };
    },
  );
  return textFlow(paragraphs[0]?.quote ? 'quote' : 'body', passages, room.w);
}

export function codeFlow({ text, line }: Code, { size, floor, room }: Setting): Flow {
  const lines = text.split('\n').map((source) => toSpans(source.replaceAll('\t', '    '), { code: true }));
  const longest = lines.reduce((most, spans) => Math.max(most, wrap(spans, 1, Infinity).widestLine), 0);
  // Smaller type reads better than a wrapped line of code.
  const unwrapped = sizesDown(size - 4, floor).find((trial) => longest * trial <= room.w - 2 * PADDING.panel.x);
  const passages = lines.map((spans, index) => ({
    spans,
    size: unwrapped ?? floor,
    keepWithNext: staysWithNext(index, lines.length, 10),
    line: line && line + index,
  }));
  return textFlow('code', passages, room.w);
}

export function textFlow(role: TextShape['role'], passages: readonly Passage[], width: number): Flow {
  const padding = role === 'body' || role === 'label' ? { x: 0, y: 0 } : PADDING.panel;
  let breaksWords = false;
  const rows = passages.flatMap((passage) => {
    const room = width - 2 * padding.x - (passage.list?.indent ?? 0);
    const wrapped = wrap(passage.spans, passage.size, room);
    breaksWords ||= wrapped.breaksWords;
    const { starts } = wrapped;
    return starts.map((start, index): Row & { passage: Passage; start: number; end: number } => ({
      passage,
      start,
      end: starts[index + 1] ?? Infinity,
      // Too deep an indent leaves no room for a letter, so no slide can hold the line.
      height: room < 2 * passage.size ? Infinity : passage.size * LINE_PITCH,
      gap: index === 0 ? (passage.spaceBefore ?? 0) : 0,
      keepWithNext: index === starts.length - 1 ? passage.keepWithNext : staysWithNext(index, starts.length, 6),
      line: passage.line,
    }));
  });

  const cutters = new Map<Passage, ReturnType<typeof spanCutter>>();
  function cut(passage: Passage, start: number, end: number): Span[] {
    if (start === 0 && end === Infinity) return passage.spans;
    const cutter = cutters.get(passage) ?? spanCutter(passage.spans);
    cutters.set(passage, cutter);
    const spans = cutter(start, end);
    // The end of the slide takes the place of a line break.
    const last = spans.at(-1);
    if (last && end < Infinity) last.text = last.text.replace(/\n$/, '');
    return spans;
  }

  return {
    rowName: 'This text',
    rows,
    breaksWords,
    overhead: 2 * padding.y,
    place(from, to, frame) {
      const ranges = new Map<Passage, { start: number; end: number }>();
      for (const { passage, start, end } of rows.slice(from, to)) {
        ranges.set(passage, { start: ranges.get(passage)?.start ?? start, end });
      }
      const paragraphs = [...ranges].map(([passage, { start, end }], index) => ({
        ...passage,
        spans: cut(passage, start, end),
        spaceBefore: index === 0 ? 0 : passage.spaceBefore,
        list: passage.list && start > 0 ? { ...passage.list, marker: undefined } : passage.list,
      }));
      return { kind: 'text', role, frame, paragraphs };
    },
  };
}
