import type { DeckCheckItem } from '../../api/index.js';
import { type Box, boundsOf, depthOf, meet, type Quad, type Spill, spillOf } from './geometry.js';
import { overlapping, spilling, tooSmall, unmeasured } from './problems.js';
import type { Landing, Setting, Subject } from './subject.js';

/** Less than this, in points, is not seen. */
const SLACK = 2;
const SIZE_ROUNDING = 0.05;

export type Fault = Omit<DeckCheckItem, 'slide' | 'target'> & { shape: string };

/** What is wrong with one shape, whatever else is on the slide. */
export function faultsOf(subject: Subject, floor: number, edges: Box): Fault[] {
  const { smallest, land } = subject;
  const faults: Fault[] = [];
  if (smallest && smallest.size < floor - SIZE_ROUNDING) faults.push(tooSmall(subject, smallest, floor));
  if (subject.unmeasured) faults.push(unmeasured(subject));
  if (!land) return faults;
  const measures: ['off_slide' | 'overflow', (landing: Landing) => Spill | undefined][] = [
    ['off_slide', ({ lines }) => spillOf(boundsOf(lines), edges)],
    ['overflow', ({ spill }) => spill],
  ];
  for (const [check, measure] of measures) {
    const most = measure(land('loose'));
    if (!most || most.by <= SLACK) continue;
    const least = measure(land('tight')) ?? most;
    faults.push(least.by > SLACK ? spilling(subject, check, least, true) : spilling(subject, check, most, false));
  }
  return faults;
}

/** Text over other text. Only ink counts, so text on a card, or beside another in a shared frame, is no overlap. */
export function overlapsIn(subjects: readonly Subject[], hasExits: boolean): Fault[] {
  const placed = subjects.map((subject) => ({ subject, bounds: boundsOf(subject.land?.('loose').lines ?? []) }));
  return placed.flatMap(({ subject, bounds }, index) => {
    let doubt: Fault | undefined;
    for (const other of placed.slice(index + 1)) {
      if (!meet(bounds, other.bounds)) continue;
      const depth = (setting: Setting): number =>
        collision(subject.land?.(setting).lines ?? [], other.subject.land?.(setting).lines ?? []);
      const [loose, tight] = [depth('loose'), depth('tight')];
      if (loose && tight && !hasExits) return [overlapping(subject, other.subject, tight, true)];
      if (loose || tight) doubt ??= overlapping(subject, other.subject, loose || tight, false);
    }
    return doubt ?? [];
  });
}

/** The depth of the first place where two texts collide, or 0. */
function collision(ours: readonly Quad[], theirs: readonly Quad[]): number {
  const whole = boundsOf(theirs);
  const others = theirs.map((quad) => ({ quad, bounds: boundsOf([quad]) }));
  for (const line of ours) {
    const bounds = boundsOf([line]);
    if (!meet(bounds, whole)) continue;
    for (const other of others) {
      const depth = meet(bounds, other.bounds) ? depthOf(line, other.quad) : 0;
      if (depth > SLACK) return depth;
    }
  }
  return 0;
}
