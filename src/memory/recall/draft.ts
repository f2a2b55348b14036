import { PASSAGE_SIZE, type Summary } from './index-file.js';
import type { Reading } from './read-note.js';

/** An index while it is being made. */
export interface Draft {
  summary: Omit<Summary, 'averageLength' | 'folders'>;
  notes: { path: string; stamp: number }[];
  passages: number[];
  postings: Map<number, number[]>;
}

export function addReading({ summary, passages, postings }: Draft, note: number, reading: Reading): void {
  if (reading.hidden.length > 0) summary.hidden[note] = reading.hidden;
  for (const { firstLine, lastLine, length, folder, counts } of reading.passages) {
    const passage = passages.push(note, firstLine, lastLine, length, folder) / PASSAGE_SIZE - 1;
    for (const [hash, count] of counts) {
      const posting = (passage << 8) | Math.min(count, 255);
      if (!postings.get(hash)?.push(posting)) postings.set(hash, [posting]);
    }
  }
}
