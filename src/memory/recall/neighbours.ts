// The notes of a folder share a subject. One about a volume, among notes that say "container", fits a prompt with both words.
import { PASSAGE_SIZE, type Searchable } from './index-file.js';

/** Who has one word of the prompt. */
export interface Holding {
  /** Of the word in a passage that has it. */
  weight: number;
  passages: number[];
}

const PULL = 1.8;
/** Of the word's weight: having it is better than being near those that do. */
const MOST = 0.6;
/** A folder counts as this much larger, so that one neighbour in a small folder says little. */
const PADDING = 12;

/** What each of these passages gains for the words that it lacks, and that its folder has more often than others do. */
export function neighbourGains(
  { passages, passageCount, summary }: Searchable,
  candidates: readonly number[],
  holdings: readonly Holding[],
): number[] {
  const folderOf = (passage: number): number => passages[passage * PASSAGE_SIZE + 4] as number;
  const gains = candidates.map(() => 0);
  for (const { weight, passages: holders } of holdings) {
    const inFolder = new Map<number, number>();
    for (let at = 0; at < holders.length; at++) {
      const folder = folderOf(holders[at] as number);
      inFolder.set(folder, (inFolder.get(folder) ?? 0) + 1);
    }
    for (let at = 0; at < candidates.length; at++) {
      const passage = candidates[at] as number;
      const near = inFolder.get(folderOf(passage));
      if (!near || holders.includes(passage)) continue;
      const lead = near / ((summary.folders[folderOf(passage)] ?? 0) + PADDING) - holders.length / passageCount;
      if (lead > 0) (gains[at] as number) += weight * Math.min(MOST, PULL * Math.sqrt(lead));
    }
  }
  return gains;
}
