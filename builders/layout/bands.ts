import type { Flow } from './flow.js';
import { type Frame, type Shape, sum } from './page.js';

/** A strip that is never cut: a row of cards, or what one slide holds of some columns. */
export interface Band {
  height: number;
  /** How much more height it could use. */
  stretch: number;
  place(frame: Frame): Shape[];
}

export function bandsFlow(rowName: string, bands: readonly Band[], gap: number, line?: number): Flow {
  return {
    rowName,
    rows: bands.map(({ height }) => ({ height, gap, keepWithNext: false, line })),
    overhead: 0,
    stretch: sum(bands.map(({ stretch }) => stretch)),
    place(from, to, frame) {
      const present = bands.slice(from, to);
      const spare = frame.h - sum(present.map(({ height }) => height + gap)) + gap;
      const wanted = sum(present.map(({ stretch }) => stretch));
      const granted = wanted && Math.min(1, spare / wanted);
      let y = frame.y;
      return present.flatMap((band) => {
        const strip = { ...frame, y, h: band.height + band.stretch * granted };
        y += strip.h + gap;
        return band.place(strip);
      });
    },
  };
}

/** In rows of up to `across`, evened out: seven stand as three, two and two, which leaves none alone. */
export function inRowsOf<Item>(across: number, items: readonly Item[]): Item[][] {
  const rows = Math.ceil(items.length / across);
  const start = (row: number): number => row * Math.floor(items.length / rows) + Math.min(row, items.length % rows);
  return Array.from({ length: rows }, (_, row) => items.slice(start(row), start(row + 1)));
}

export function cellWidth(across: number, gap: number, width: number): number {
  return (width - gap * (across - 1)) / across;
}
