import type { Span, Table } from '../content.js';
import { tooManyColumns } from '../problems.js';
import { toSpans } from '../text/spans.js';
import { heightOf, LINE_PITCH, wrap } from '../text/wrap.js';
import { type Flow, type Setting, staysWithNext } from './flow.js';
import { PADDING, sizesDown, sum } from './page.js';

// A word longer than this many ems, such as an address, may break so that other columns keep their room.
const LONGEST_WHOLE_WORD = 14;
const NARROWEST_COLUMN = 2.5;
// Rows that have room to spare grow by up to this many ems.
const BREATH = 0.75;
const SIDES = 2 * PADDING.cell.x;

/** What a column needs, in ems: to keep its words whole, and to keep its cells on one line. */
interface Needs {
  word: number;
  line: number;
}

export function tableFlow(table: Table, setting: Setting): Flow {
  const count = table.rows.reduce((most, row) => Math.max(most, row.length), table.header.length);
  const grid = [table.header, ...table.rows].map((row, index) =>
    Array.from({ length: count }, (_, column) => toSpans(row[column] ?? '', index === 0 ? { bold: true } : undefined)),
  );
  const needs = Array.from({ length: count }, (_, column) => columnNeeds(grid.map((row) => row[column] ?? [])));
  const textWidth = setting.room.w - count * SIDES;
  const words = sum(needs.map(({ word }) => word));
  const size = sizesDown(setting.size - 4, setting.floor).find((trial) => words * trial <= textWidth) ?? setting.floor;
  const ems = shareOut(needs, textWidth / size);
  if (needs.some(({ word }, column) => (ems[column] ?? 0) < Math.min(word, NARROWEST_COLUMN))) {
    throw tooManyColumns(count, size, table.line);
  }

  const set = grid.map((row, index) => ({
    height:
      Math.max(...row.map((spans, column) => heightOf(spans, size, (ems[column] ?? 0) * size + 0.01))) +
      2 * PADDING.cell.y,
    cells: row.map((spans, column) => ({
      spans,
      size,
      // A Korean font's tall lines would otherwise grow the row past the slide.
      pitch: size * LINE_PITCH,
      align: table.align?.[column],
      colour: index === 0 ? ('onCover' as const) : undefined,
    })),
  }));
  // A header with nothing under it is the table's only row.
  const header = set.length > 1 ? set.splice(0, 1) : [];
  return {
    rowName: 'This table row',
    overhead: header[0]?.height ?? 0,
    rows: set.map(({ height }, index) => ({
      height,
      gap: 0,
      keepWithNext: staysWithNext(index, set.length, 5),
      line: table.line && table.line + 2 * header.length + index,
    })),
    stretch: (header.length + set.length) * size * BREATH,
    centred: true,
    place(from, to, frame) {
      const rows = [...header, ...set.slice(from, to)];
      const least = sum(rows.map(({ height }) => height));
      const more = Math.min(size * BREATH, (frame.h - least) / rows.length);
      return {
        kind: 'table',
        frame: { ...frame, h: least + more * rows.length },
        columns: ems.map((width) => width * size + SIDES),
        rows: rows.map(({ height, cells }) => ({ height: height + more, cells })),
      };
    },
  };
}

function columnNeeds(cells: readonly Span[][]): Needs {
  const needs = { word: 1, line: 1 };
  for (const spans of cells) {
    const { widestWord, widestLine } = wrap(spans, 1, Infinity);
    needs.word = Math.max(needs.word, Math.min(widestWord, LONGEST_WHOLE_WORD));
    needs.line = Math.max(needs.line, widestLine);
  }
  return needs;
}

function shareOut(needs: readonly Needs[], total: number): number[] {
  const [words, lines] = [sum(needs.map(({ word }) => word)), sum(needs.map(({ line }) => line))];
  if (lines <= total) return needs.map(({ line }) => line + (total - lines) / needs.length);
  const [least, most] = words <= total ? (['word', 'line'] as const) : ([undefined, 'word'] as const);
  // Columns that want little more get it all, and the others split what is left evenly.
  const widths = needs.map((need) => (least ? need[least] : 0));
  const wants = needs.map((need, column) => ({ column, more: need[most] - (widths[column] ?? 0) }));
  let left = total - sum(widths);
  for (const [served, { column, more }] of wants.sort((a, b) => a.more - b.more).entries()) {
    const share = Math.min(more, left / (wants.length - served));
    widths[column] = (widths[column] ?? 0) + share;
    left -= share;
  }
  return widths;
}
