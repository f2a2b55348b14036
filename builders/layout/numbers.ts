import type { Numbers, Span } from '../content.js';
import { toSpans } from '../text/spans.js';
import { heightOf, wrap } from '../text/wrap.js';
import { type Band, bandsFlow, cellWidth, inRowsOf } from './bands.js';
import type { Flow, Setting } from './flow.js';
import { type Frame, GUTTER, type SetParagraph, type Shape } from './page.js';

// The largest that figures are set, in multiples of the body size: one alone, one row, several rows.
const SCALE = { lone: 5, row: 3, grid: 2.2 };
const LEAST_SCALE = 1.3;
const MOST_ACROSS = 4;
const UNDER_VALUE = 4;
// Between other blocks, figures take up to this much space around them.
const BREATH = 160;

type Figure = Record<'value' | 'label', Span[]>;

export function numbersFlow({ numbers, line }: Numbers, { size, floor, room, alone }: Setting): Flow {
  const figures = numbers.map(({ value, label = '' }) => ({
    value: toSpans(value, { bold: true }),
    label: toSpans(label),
  }));
  const labelSize = Math.max(floor, figures.length > 2 ? size - 4 : size);
  const valueEms = largest(figures.map(({ value }) => wrap(value, 1, Infinity).widestLine));
  const wordWidth = largest(figures.map(({ label }) => wrap(label, labelSize, Infinity).widestWord));
  const across = balanced(figures.length, Math.max(valueEms * size * LEAST_SCALE, wordWidth), room.w);
  const w = cellWidth(across, GUTTER, room.w);
  const scale = figures.length > across ? SCALE.grid : alone && across === 1 ? SCALE.lone : SCALE.row;
  const valueSize = Math.max(size, Math.floor(Math.min(size * scale, w / valueEms - 0.01)));

  const paragraphsOf = ({ value, label }: Figure): SetParagraph[] => [
    { spans: value, size: valueSize, colour: 'accent', align: 'center' },
    ...(label.length > 0
      ? [{ spans: label, size: labelSize, align: 'center' as const, spaceBefore: UNDER_VALUE }]
      : []),
  ];
  const heightOfFigure = ({ value, label }: Figure): number =>
    heightOf(value, valueSize, w) + (label.length > 0 ? UNDER_VALUE + heightOf(label, labelSize, w) : 0);
  const bands = inRowsOf(across, figures).map((row): Band => {
    const height = largest(row.map(heightOfFigure));
    const place = (strip: Frame): Shape[] =>
      row.flatMap((figure, index): Shape[] => {
        const x = strip.x + (index + (across - row.length) / 2) * (w + GUTTER);
        const frame = { x, y: strip.y + (strip.h - height) / 2, w, h: height };
        const text: Shape = { kind: 'text', role: 'label', frame, paragraphs: paragraphsOf(figure) };
        const rule = { ...frame, x: x - GUTTER / 2, w: 1 };
        return index === 0 ? [text] : [{ kind: 'fill', name: 'Rule', frame: rule, colour: 'rule' }, text];
      });
    return { height, stretch: alone || row.length < figures.length ? 0 : BREATH, place };
  });
  return { ...bandsFlow('This number', bands, GUTTER, line), centred: true };
}

function largest(lengths: readonly number[]): number {
  return lengths.reduce((most, length) => Math.max(most, length), 0);
}

/** As many across as have room, evened out so that five stand as three and two. */
function balanced(count: number, least: number, width: number): number {
  const most = Math.max(1, Math.min(MOST_ACROSS, Math.floor((width + GUTTER) / (least + GUTTER))));
  return Math.ceil(count / Math.ceil(count / most)) || 1;
}
