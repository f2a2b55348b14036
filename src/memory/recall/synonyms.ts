import { englishStem } from './english.js';
import { hashOf } from './hash.js';
import type { Searchable } from './index-file.js';
import { koreanStem } from './korean.js';
import { synonymsOf } from './thesaurus.js';
import { type Posted, termsOf } from './words.js';

/** Another word for it says less than the word itself. */
const SHARE = 0.7;

/** The passages that have another word for this one and lack the word itself. Each counts once, however many it has. */
export function synonymTerms(index: Searchable, word: string, own: readonly Posted[]): Posted[] {
  const others = listedFor(word);
  if (others.length === 0) return [];
  const counted = new Set<number>();
  const whole = own.reduce<Posted | undefined>(
    (best, term) => (best && best.share >= term.share ? best : term),
    undefined,
  );
  for (const posting of whole?.postings ?? []) counted.add(posting >> 8);
  const terms = others.flatMap((other) => {
    const postings = postingsOf(index, other).filter(
      (posting) => !counted.has(posting >> 8) && counted.add(posting >> 8),
    );
    return postings.length > 0
      ? { key: other, needle: termsOf(other.replace(/\+.*/, ''))[0]?.needle ?? other, share: SHARE, postings }
      : [];
  });
  // They are as rare as the notion that they share, and not as each spelling of it.
  return terms.map((term) => ({ ...term, holders: counted.size }));
}

/** The table has plain forms, so the word is tried as it stands and then with less and less of its end. */
function listedFor(word: string): string[] {
  const stem = word >= '가' ? koreanStem(word) : englishStem(word);
  if (!stem) return [];
  const bare = word.replace(/(?:e?s|ed|ing)$/, '');
  const forms =
    word >= '가'
      ? [word, stem, ...[4, 3, 2].map((length) => word.slice(0, length))]
      : [word, word.replace(/s$/, ''), `${bare}e`, bare, stem, stem.replace(/i$/, 'y')];
  for (const form of new Set(forms)) {
    const others = synonymsOf(form);
    if (others.length > 0) return others;
  }
  return [];
}

/** A Korean word is where all of its pieces are, and a phrase where all of its words are. */
function postingsOf(index: Searchable, entry: string): Int32Array {
  const keys =
    entry < '가'
      ? entry.split('+').map((word) => englishStem(word) ?? word)
      : Array.from({ length: Math.max(1, entry.length - 1) }, (_, at) => entry.slice(at, at + 2));
  let postings = index.postings(hashOf(keys[0] ?? ''));
  for (let at = 1; at < keys.length && postings.length > 0; at++) {
    const holders = new Set(index.postings(hashOf(keys[at] ?? '')).map((posting) => posting >> 8));
    postings = postings.filter((posting) => holders.has(posting >> 8));
  }
  return postings;
}
