import type { Columns } from '../content.js';
import { badWidths, tooNarrow } from '../problems.js';
import { type Band, bandsFlow } from './bands.js';
import { type Flow, type Measure, type MeasuresOf, roomLeft, type Setting } from './flow.js';
import { GUTTER, sum } from './page.js';
import { paginate } from './paginate.js';

const NARROWEST_EMS = 4;

export async function measureColumns({ columns, widths, line }: Columns, measuresOf: MeasuresOf): Promise<Measure> {
  const shares = widths ?? columns.map(() => 1);
  if (shares.length !== columns.length || !shares.every((share) => share > 0 && share < Infinity)) {
    throw badWidths(line);
  }
  const contents = await Promise.all(columns.map(measuresOf));
  return (setting) => columnsFlow(contents, shares, setting, line);
}

/** Each column continues by itself, and keeps its place on the next slide. */
function columnsFlow(contents: Measure[][], shares: readonly number[], setting: Setting, line?: number): Flow {
  const { floor, airy, inCard } = setting;
  const room = roomLeft(setting);
  const size = Math.max(floor, setting.size - (contents.length > 2 ? 4 : 0));
  const unit = (room.w - GUTTER * (contents.length - 1)) / sum(shares);
  const columns = contents.map((measures, index) => {
    const w = unit * (shares[index] ?? 0);
    if (w < NARROWEST_EMS * size) throw tooNarrow(size, line);
    const { bands, breaksWords } = paginate(measures, { size, floor, room: { ...room, w }, airy, inCard });
    if (breaksWords && size > floor) throw tooNarrow(size, line);
    return { left: unit * sum(shares.slice(0, index)) + GUTTER * index, w, bands: bands() };
  });

  const count = Math.max(0, ...columns.map(({ bands }) => bands.length));
  const strips = Array.from({ length: count }, (_, index): Band => {
    const parts = columns.flatMap(({ bands }) => bands[index] ?? []);
    const height = Math.max(...parts.map((part) => part.height));
    return {
      height,
      stretch: Math.max(...parts.map((part) => part.height + part.stretch)) - height,
      place: (frame) =>
        columns.flatMap(({ left, w, bands }) => bands[index]?.place({ ...frame, x: frame.x + left, w }) ?? []),
    };
  });
  return bandsFlow('This column', strips, GUTTER, line);
}
