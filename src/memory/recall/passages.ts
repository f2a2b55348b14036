import { hashOf } from './hash.js';
import type { Line } from './lines.js';
import { soundTerms, termsOf, wordsOf } from './words.js';

/** What is ranked: a short note whole, or a stretch of a long one, so that words far apart do not add up to a match. */
export interface Passage {
  firstLine: number;
  lastLine: number;
  /** In words. */
  length: number;
  /** The hash of the note's folder. */
  folder: number;
  /** How often each term occurs, by its hash. */
  counts: Map<number, number>;
}

const PASSAGE_CHARACTERS = 1200;
/** A heading starts a new passage only after this much. */
const SECTION_CHARACTERS = 600;
const TITLE_WEIGHT = 2;

/** `known` keeps each word's terms from note to note. */
export function passagesOf(name: string, lines: readonly Line[], known: Map<string, number[]>): Passage[] {
  const add = (passage: Passage, text: string, weight: number): void => {
    for (const word of wordsOf(text)) {
      const hashes = known.get(word) ?? [...termsOf(word), ...soundTerms(word, false)].map(({ key }) => hashOf(key));
      known.set(word, hashes);
      for (const hash of hashes) passage.counts.set(hash, (passage.counts.get(hash) ?? 0) + weight);
      if (hashes.length > 0) passage.length++;
    }
  };
  const folder = hashOf(name.slice(0, name.lastIndexOf('/') + 1)) >>> 2;
  const title = lines.find(({ kind }) => kind !== 'body');
  const passages: Passage[] = [];
  let heading: Line | undefined;
  let size = 0;
  for (const line of lines) {
    let passage = passages.at(-1);
    if (line.kind === 'heading') heading = line;
    if (!passage || size > (line.kind === 'heading' ? SECTION_CHARACTERS : PASSAGE_CHARACTERS)) {
      passage = { firstLine: line.number, lastLine: line.number, length: 0, folder, counts: new Map() };
      passages.push(passage);
      size = 0;
      add(passage, name, 1);
      for (const above of new Set([title, heading]))
        if (above && above.number < line.number) add(passage, above.text.slice(0, 200), 1);
    }
    add(
      passage,
      line.kind === 'label' ? line.text.replace(/^\w+:/, '') : line.text,
      line.kind === 'body' ? 1 : TITLE_WEIGHT,
    );
    passage.lastLine = line.number;
    size += line.text.length;
  }
  return passages;
}
