import { hashOf } from './hash.js';
import type { Searchable } from './index-file.js';
import { synonymTerms } from './synonyms.js';
import { type Posted, soundTerms, type Term, termsOf, wordsOf } from './words.js';

export interface Sentence {
  /** For each word, the terms that no earlier word had. */
  words: Posted[][];
  /** Something else in the prompt is the question. */
  isAside: boolean;
}

/** A request stands before or after what was pasted, so a long prompt is searched by its two ends. */
const PROMPT_END = 1000;
const MOST_WORDS = 80;
/** Of text without spaces. */
const LONGEST_RUN = 60;
/** A word that this many passages spell as the prompt does needs no guess at its sound. */
const WELL_KNOWN = 3;

/** The prompt's sentences, its questions first. A remark and its question, which belong together, count as one. */
export function sentencesOf(index: Searchable, prompt: string): Sentence[] {
  const ends = prompt.length > 2 * PROMPT_END ? `${prompt.slice(0, PROMPT_END)} ${prompt.slice(-PROMPT_END)}` : prompt;
  // TypeScript and its parts would count as three words in common.
  const isKnown = (name: string): boolean => termsOf(name).some(({ key }) => index.postings(hashOf(key)).length > 0);
  const sentences = ends
    .normalize()
    .split(/(?<=[.!?])\s+|\n\s*\n/)
    .map((text) => ({ words: wordsOf(text, isKnown), asks: text.endsWith('?') }));
  const all = [...new Set(sentences.flatMap(({ words }) => words))];
  const left = new Set(
    all.length > MOST_WORDS ? [...all.slice(0, MOST_WORDS / 2), ...all.slice(-MOST_WORDS / 2)] : all,
  );
  const seen = new Set<string>();
  const read = sentences
    .sort((a, b) => +b.asks - +a.asks)
    .map(({ words, asks }) => ({
      asks,
      words: words
        .filter((word) => left.delete(word))
        .map((word) => postedTerms(index, word, seen))
        .filter((terms) => terms.length > 0),
    }));
  if (read.length <= 2) return [{ words: read.flatMap(({ words }) => words), isAside: false }];
  // "Any idea why?" is about what was said before it.
  const hasQuestion = read.some(({ asks, words }) => asks && words.length > 1);
  return read.flatMap(({ asks, words }) => (words.length > 0 ? { words, isAside: hasQuestion && !asks } : []));
}

function postedTerms(index: Searchable, word: string, seen: Set<string>): Posted[] {
  const posted = (terms: Term[]): Posted[] =>
    terms
      .filter(({ key }) => !seen.has(key) && seen.add(key))
      .map((term) => ({ ...term, postings: index.postings(hashOf(term.key)) }));
  const own = posted(termsOf(word.slice(0, LONGEST_RUN)));
  if (own.length === 0) return [];
  const isRare = own.some(({ postings }) => postings.length < WELL_KNOWN);
  const heard = isRare ? posted(soundTerms(word, true)).filter(({ postings }) => postings.length > 0) : [];
  return [...own, ...heard, ...synonymTerms(index, word, [...own, ...heard])];
}
