import type { Cards, Paragraph } from '../content.js';
import { DeckError, tooTall } from '../problems.js';
import { type Band, bandsFlow, cellWidth, inRowsOf } from './bands.js';
import { type Flow, type Measure, type MeasuresOf, roomLeft, type Setting } from './flow.js';
import { type Frame, inset, PADDING, type Shape } from './page.js';
import { paginate } from './paginate.js';

const GAP = 20;
const BREATH = 16;
// How many cards stand side by side, by their number, the best grid first.
const GRIDS = [[1], [1], [2], [3], [2, 4], [3, 2], [3, 2]];
const ANY_GRID = [3, 4, 2];

export async function measureCards({ cards, line }: Cards, measuresOf: MeasuresOf): Promise<Measure> {
  const contents = await Promise.all(
    cards.map(({ title, blocks = [] }) => {
      const heading: Paragraph = { kind: 'paragraph', text: title, heading: true, line };
      return measuresOf([heading, ...blocks]);
    }),
  );
  return (setting) => cardsFlow(contents, setting, line);
}

/** Takes the grid that needs the fewest slides. Smaller type is preferred to a poorer grid. */
function cardsFlow(contents: Measure[][], setting: Setting, line?: number): Flow {
  const good = GRIDS[contents.length] ?? ANY_GRID;
  const poor = setting.size > setting.floor ? [] : [2, 1].filter((across) => across < Math.min(...good));
  const room = roomLeft(setting);
  let best: { flow: Flow; count: number } | undefined;
  let fault: unknown;
  for (const across of [...good, ...poor]) {
    try {
      const flow = bandsFlow('This card', grid(contents, across, { ...setting, room }, line), GAP, line);
      const { count } = paginate([() => flow], { ...setting, room });
      if (!best || count < best.count) best = { flow, count };
      if (count <= 1) break;
    } catch (error) {
      if (!(error instanceof DeckError)) throw error;
      fault = error;
    }
  }
  if (!best) throw fault;
  return { ...best.flow, centred: true };
}

function grid(contents: Measure[][], across: number, { size: body, floor, room }: Setting, line?: number): Band[] {
  const size = Math.max(floor, body - (across > 3 ? 6 : 4));
  const w = cellWidth(across, GAP, room.w);
  const faces = contents.flatMap((measures) => {
    const { count, breaksWords, bands } = paginate(measures, {
      size,
      floor,
      room: inset({ ...room, w }, PADDING.card),
      inCard: true,
    });
    // Only a card that has the whole width may be cut.
    if ((count > 1 || breaksWords) && (across > 1 || size > floor)) throw tooTall('This card', size, line);
    return bands();
  });

  const rows = inRowsOf(across, faces);
  const tallest = (some: Band[]): number => Math.max(...some.map(({ height }) => height)) + 2 * PADDING.card.y;
  const even = tallest(faces);
  const allEven = rows.length * (even + GAP) - GAP <= room.h;
  return rows.map((row) => ({
    height: allEven ? even : tallest(row),
    stretch: Math.max(BREATH, ...row.map(({ stretch }) => stretch)),
    place: (frame) => row.flatMap((face, index) => card(face, { ...frame, x: frame.x + index * (w + GAP), w })),
  }));
}

/** A card of text alone is one shape, so that it moves as one. */
function card(face: Band, frame: Frame): Shape[] {
  const shapes = face.place(inset(frame, PADDING.card));
  const [first] = shapes;
  if (shapes.length === 1 && first?.kind === 'text') return [{ ...first, role: 'card', frame }];
  return [
    { kind: 'fill', name: 'Card', frame, colour: 'panel' },
    ...shapes.map(
      (shape): Shape => (shape.kind === 'text' && shape.role === 'body' ? { ...shape, role: 'label' } : shape),
    ),
  ];
}
