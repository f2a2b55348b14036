import { englishStem } from './english.js';
import { hashOf } from './hash.js';
import type { Searchable } from './index-file.js';
import { koreanStem } from './korean.js';
import { synonymsOf } from './thesaurus.js';
import { type Posted, termsOf } from './words.js';

/** Another word for it says less than the word itself. */
const SHARE = 0.85;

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
      ? { key: other, needle: termsOf(other)[0]?.needle ?? other, share: SHARE, postings }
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

/** A Korean word is where all of its pieces are. */
function postingsOf(index: Searchable, word: string): Int32Array {
  if (word < '가') return index.postings(hashOf(englishStem(word) ?? word));
  let postings = index.postings(hashOf(word.slice(0, 2)));
  for (let at = 1; at < word.length - 1 && postings.length > 0; at++) {
    const holders = new Set(index.postings(hashOf(word.slice(at, at + 2))).map((posting) => posting >> 8));
    postings = postings.filter((posting) => holders.has(posting >> 8));
  }
  return postings;
}
