import type { DeckCheckItem } from '../../api/index.js';
import { checkStatus, count } from '../../core/index.js';
import { type Check, control } from './controls.js';
import { faultsOf, overlapsIn } from './faults.js';
import type { Unzipped } from './members.js';
import { openPresentation } from './presentation.js';
import { failedOwnCheck, noText, unreadable } from './problems.js';
import type { Sheet } from './shapes.js';
import type { Subject } from './subject.js';

/** The slide that a floor is stated for, in points. */
const [WIDTH, HEIGHT] = [960, 540];

interface Inspection {
  faults: DeckCheckItem[];
  floor: number;
  slides: number;
  /** The smallest type found. Infinite if there is no text. */
  smallest: number;
  sheet?: Sheet;
}

/** Every fault, then each check that found none, with its control. */
export async function checkDeck(bytes: Buffer, name: string, minFont: number): Promise<DeckCheckItem[]> {
  const { faults, floor, slides, smallest, sheet } = await inspect(bytes, minFont).catch((error) => {
    throw unreadable(name, error);
  });
  if (!sheet || smallest === Infinity) return faults.length > 0 ? faults : [noText()];
  const passes: Record<Check, string> = {
    font_size: `the smallest type is ${Number(smallest.toFixed(1))} pt, and the floor ${Number(floor.toFixed(1))} pt`,
    overflow: 'no text runs out of its box',
    off_slide: 'no text runs off the slide',
    overlap: 'no text lies over other text',
  };
  const scope = `${count(slides, 'slide')}${faults.some(({ check }) => check === 'unmeasured') ? ', as far as measured' : ''}`;
  const items = [...faults];
  for (const [check, summary] of Object.entries(passes) as [Check, string][]) {
    if (faults.some((fault) => fault.check === check)) continue;
    items.push(
      { status: 'done', check, target: check, summary: `${summary} (${scope})` },
      await control(check, sheet, floor),
    );
  }
  return items;
}

/** Throws unless a deck that was just built is free of faults and doubts. */
export async function requireSound(parts: Unzipped, minFont: number): Promise<void> {
  const { faults } = await inspect(parts, minFont);
  if (faults.length > 0) throw failedOwnCheck(faults, checkStatus(faults) === 'failed' ? 'failed' : 'unknown');
}

async function inspect(deck: Buffer | Unzipped, minFont: number): Promise<Inspection> {
  const { edges, slides } = await openPresentation(deck);
  const floor = minFont * Math.max(edges.right / WIDTH, edges.bottom / HEIGHT);
  const result: Inspection = { faults: [], floor, slides: slides.length, smallest: Infinity };
  // Text on a layout or master is reported on the first slide that shows it.
  const seen = new WeakSet<Subject>();
  for (const [index, read] of slides.entries()) {
    const { sheet, subjects, hasExits } = await read();
    const fresh = subjects.filter((subject) => !seen.has(subject));
    for (const subject of fresh) {
      seen.add(subject);
      result.smallest = Math.min(result.smallest, subject.smallest?.size ?? Infinity);
    }
    for (const fault of [
      ...fresh.flatMap((subject) => faultsOf(subject, floor, edges)),
      ...overlapsIn(subjects, hasExits),
    ])
      result.faults.push({ ...fault, slide: index + 1, target: `slide ${index + 1}, ${fault.shape}` });
    result.sheet ??= sheet;
  }
  return result;
}
