import type { Span } from '../content.js';
import { spanCutter } from '../text/spans.js';
import { LINE_PITCH, wrap } from '../text/wrap.js';
import { type Flow, type Row, staysWithNext } from './flow.js';
import { PADDING, type SetParagraph, sum, type TextShape } from './page.js';

export interface Passage extends SetParagraph {
  keepWithNext: boolean;
  line?: number;
}

/** Text as rows of one line each. `air` is the share by which the space between passages may grow. */
export function textFlow(role: TextShape['role'], passages: readonly Passage[], width: number, air = 0): Flow {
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
    stretch: air * gapsIn(rows),
    place(from, to, frame) {
      const present = rows.slice(from, to);
      const gaps = gapsIn(present);
      const spare = frame.h - 2 * padding.y - gaps - sum(present.map(({ height }) => height));
      const spread = 1 + (gaps && Math.max(0, Math.min(air, spare / gaps)));
      const ranges = new Map<Passage, { start: number; end: number }>();
      for (const { passage, start, end } of present) {
        ranges.set(passage, { start: ranges.get(passage)?.start ?? start, end });
      }
      const paragraphs = [...ranges].map(([passage, { start, end }], index) => ({
        ...passage,
        spans: cut(passage, start, end),
        spaceBefore: index === 0 ? 0 : Math.floor((passage.spaceBefore ?? 0) * spread),
        list: passage.list && start > 0 ? { ...passage.list, marker: undefined, hang: 0 } : passage.list,
      }));
      return { kind: 'text', role, frame, paragraphs };
    },
  };
}

function gapsIn(rows: readonly Row[]): number {
  return sum(rows.slice(1).map(({ gap }) => gap));
}
