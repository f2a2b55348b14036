import { isPlainEnglish } from './english.js';
import { guessesAt } from './guesses.js';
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
const WELL_KNOWN = 2;
/** A guess takes dozens of look-ups, and a pasted log is full of unknown words. */
const MOST_GUESSES = 4;
const GUESS_SHARE = 0.8;
/** A Latin word among Korean ones is mostly a name. */
const LATIN_AMONG_KOREAN = 1.2;

/** The prompt's sentences, its questions first. A remark and its question, which belong together, count as one. */
export function sentencesOf(index: Searchable, prompt: string): Sentence[] {
  const ends = prompt.length > 2 * PROMPT_END ? `${prompt.slice(0, PROMPT_END)} ${prompt.slice(-PROMPT_END)}` : prompt;
  // TypeScript and its parts would count as three words in common.
  const sentences = ends
    .normalize()
    .split(/(?<=[.!?])\s+|\n\s*\n/)
    .map((text) => ({ words: wordsOf(text, (word) => isKnown(index, word)), asks: text.endsWith('?') }));
  const all = [...new Set(sentences.flatMap(({ words }) => words))];
  const left = new Set(
    all.length > MOST_WORDS ? [...all.slice(0, MOST_WORDS / 2), ...all.slice(-MOST_WORDS / 2)] : all,
  );
  const postedTerms = termReader(index, /[가-힣]/.test(ends) ? LATIN_AMONG_KOREAN : 1);
  const read = sentences
    .sort((a, b) => +b.asks - +a.asks)
    .map(({ words, asks }) => ({
      asks,
      words: words
        .filter((word) => left.delete(word))
        .map(postedTerms)
        .filter((terms) => terms.length > 0),
    }));
  if (read.length <= 2) return [{ words: read.flatMap(({ words }) => words), isAside: false }];
  // "Any idea why?" is about what was said before it.
  const hasQuestion = read.some(({ asks, words }) => asks && words.length > 1);
  return read.flatMap(({ asks, words }) => (words.length > 0 ? { words, isAside: hasQuestion && !asks } : []));
}

function isKnown(index: Searchable, word: string): boolean {
  return termsOf(word).some(({ key }) => index.postings(hashOf(key)).length > 0);
}

/** Gives a function from each word of one prompt to its terms, the surest first. */
function termReader(index: Searchable, latinWeight: number): (word: string) => Posted[] {
  const seen = new Set<string>();
  let guesses = 0;
  const posted = (terms: Term[], weight: number): Posted[] =>
    terms
      .filter(({ key }) => !seen.has(key) && seen.add(key))
      .map((term) => ({ ...term, share: term.share * weight, postings: index.postings(hashOf(term.key)) }));
  const isHeld = ({ postings }: Posted): boolean => postings.length > 0;
  return (word) => {
    const own = posted(termsOf(word.slice(0, LONGEST_RUN)), /^[a-z]/.test(word) ? latinWeight : 1);
    if (own.length === 0) return [];
    const isRare = own.some(({ postings }) => postings.length < WELL_KNOWN);
    const spelled = [...own, ...(isRare ? posted(soundTerms(word, true), 1).filter(isHeld) : [])];
    const terms = [...spelled, ...synonymTerms(index, word, spelled)];
    if (word >= '가' || terms.some(isHeld) || isPlainEnglish(word) || guesses++ >= MOST_GUESSES) return terms;
    const guessed = guessesAt(word, (guess) => isKnown(index, guess)).flatMap(termsOf);
    const meant = posted(guessed, GUESS_SHARE);
    // As stand-ins, they add nothing to how much the prompt says.
    return [...own, ...meant.map((term) => ({ ...term, holders: term.postings.length }))];
  };
}
