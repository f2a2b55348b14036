import { DeckError } from '../problems.js';
import type { Measure } from './flow.js';
import { type Frame, type Sizes, sizesDown } from './page.js';
import { type Pagination, paginate } from './paginate.js';

// Text that needs smaller type than this beside its picture is no longer short.
const SMALLEST_BESIDE = 22;

/** The largest type that takes the fewest slides. `beside` is the same content side by side, taken if it fits on one. */
export function fitBody(measures: readonly Measure[], room: Frame, sizes: Sizes, beside?: Measure): Pagination {
  const { floor, body } = sizes;
  const trials = [
    ...(beside ? sizesDown(body, Math.max(floor, SMALLEST_BESIDE)).map((size) => ({ size, blocks: [beside] })) : []),
    ...sizesDown(body, floor).map((size) => ({ size, blocks: measures })),
  ];
  let best: Pagination | undefined;
  let fault: unknown;
  for (const { size, blocks } of trials) {
    try {
      const alone = blocks.length === 1;
      const trial = paginate(blocks, { size, floor, room, alone, airy: alone });
      if (trial.count <= 1) return trial;
      if (blocks === measures && (!best || trial.count < best.count)) best = trial;
    } catch (error) {
      // It may yet fit in smaller type.
      if (!(error instanceof DeckError)) throw error;
      fault = error;
    }
  }
  if (!best) throw fault;
  return best;
}
