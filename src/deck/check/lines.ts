import { LINE_PITCH, spanCutter, wrap } from '../../../builders/text/index.js';
import { shareOf } from './fonts.js';
import type { Box } from './geometry.js';
import type { Paragraph, Spacing, TextRun } from './paragraphs.js';
import type { Setting } from './subject.js';

const PITCH = { tight: 1.15, loose: LINE_PITCH };
/** The blank above a line's capitals and below its tails, in ems. */
const [ABOVE_INK, BELOW_INK] = [0.2, 0.08];
/** Frames are stored in whole EMUs. */
const ROUNDING = 0.01;

export interface SetText {
  /** The ink of each line, from the top left corner of the text. */
  lines: Box[];
  height: number;
}

export function setText(paragraphs: readonly Paragraph[], width: number, wraps: boolean, setting: Setting): SetText {
  const lines: Box[] = [];
  let y = 0;
  paragraphs.forEach((paragraph, index) => {
    const { runs, emptySize, align, left, right, indent } = paragraph;
    const largest = runs.reduce((size, run) => Math.max(size, run.size), emptySize);
    const smallest = runs.reduce((size, run) => Math.min(size, run.size), emptySize);
    const distance = (spacing: Spacing, size: number): number =>
      'points' in spacing ? spacing.points : spacing.lines * size * PITCH[setting];
    const room = width - left - right;
    const longest = room - (setting === 'loose' ? Math.max(0, indent) : Math.min(0, indent)) + ROUNDING;

    if (index > 0) y += distance(paragraph.before, largest);
    lineLengths(runs, wraps ? longest : Infinity, setting).forEach((length, row) => {
      // Which lines hold a paragraph's larger words is not tracked: one at least, and at most all.
      const size = row === 0 || setting === 'loose' ? largest : smallest;
      const pitch = distance(paragraph.pitch, size);
      const shift = row === 0 ? indent : 0;
      const x = left + shift + (room - shift - length) * (align === 'ctr' ? 0.5 : align === 'r' ? 1 : 0);
      const top = y + Math.max(0, pitch - size * (PITCH[setting] - ABOVE_INK));
      y += pitch;
      if (length > 0) lines.push({ left: x, top, right: x + length, bottom: y - size * BELOW_INK });
    });
    if (index < paragraphs.length - 1) y += distance(paragraph.after, largest);
  });
  return { lines, height: y };
}

/** Puts set text into an area, hanging from its anchor. */
export function anchored({ lines, height }: SetText, area: Box, anchor: string | null | undefined): Box[] {
  const y = area.top + (area.bottom - area.top - height) * (anchor === 'b' ? 1 : anchor === 'ctr' ? 0.5 : 0);
  return lines.map(({ left, top, right, bottom }) => ({
    left: left + area.left,
    top: top + y,
    right: right + area.left,
    bottom: bottom + y,
  }));
}

/** Moves the lines together to the middle of an area's width. */
export function centred({ lines, height }: SetText, area: Box): SetText {
  const start = lines.reduce((least, { left }) => Math.min(least, left), Infinity);
  const end = lines.reduce((most, { right }) => Math.max(most, right), -Infinity);
  const shift = (area.right - area.left - start - end) / 2;
  return { lines: lines.map((line) => ({ ...line, left: line.left + shift, right: line.right + shift })), height };
}

function lineLengths(runs: readonly TextRun[], width: number, setting: Setting): number[] {
  const size = equivalentSize(runs, setting);
  const { starts, widestLine } = wrap(runs, size, width);
  if (starts.length === 1) return [widestLine];
  const cut = spanCutter(runs);
  return starts.map((start, row) => wrap(cut(start, starts[row + 1] ?? Infinity), size, Infinity).widestLine);
}

/** The one size at which the builder's font would take the room that these runs take in theirs. */
function equivalentSize(runs: readonly TextRun[], setting: Setting): number {
  const size = runs[0]?.size ?? 0;
  const isPlain = (run: TextRun): boolean => run.size === size && run.font.loose === 1 && run.tracking === 0;
  if (setting === 'loose' && runs.every(isPlain)) return size;
  let [ems, length] = [0, 0];
  for (const run of runs) {
    for (const character of run.text) {
      const point = character.codePointAt(0) ?? 0;
      // Only a weight among the runs, so a rough width will do.
      const width = point < 0x530 ? 0.5 : 1;
      ems += width;
      length += width * run.size * shareOf(point, run.font, setting) + run.tracking;
    }
  }
  return ems > 0 ? length / ems : size;
}
