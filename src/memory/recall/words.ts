import { englishStem, isPlainEnglish } from './english.js';
import { isPlainKorean, koreanRoot, koreanStem, mayEndNoun } from './korean.js';
import { hangulSound, latinSound, spelledOut } from './sound.js';

/** One way in which a word can match. The shares of a word's terms add up to about 1. */
export interface Term {
  key: string;
  share: number;
  /** What a line in lower case holds if it has the term. */
  needle: string;
}

/** A term with the passages that have it. */
export interface Posted extends Term {
  postings: Int32Array;
  /** For a term that stands in for a word of the prompt: how many passages have that word or a stand-in. */
  holders?: number;
}

// Ranges, because a pattern with \p{L} takes as long to compile as the whole search takes to run.
const WORD = /[가-힣]+|[\u3040-\u30ff\u4e00-\u9fff]+|[a-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]+/g;
/** Anything longer is a hash or encoded data. */
const LONGEST_WORD = 40;
const LONGEST_SOUNDED = 20;
/** An everyday word may be rare in the notes, and still says little of a subject. */
const PLAIN_SHARE = 0.4;

/**
 * A name such as `maxRetries` gives its parts too, and `Wi-Fi` its joined spelling. Where it can be said whether the notes
 * have a word, those are given only if they are needed.
 */
export function wordsOf(text: string, isKnown?: (word: string) => boolean): string[] {
  const names = /[a-z][A-Z][a-z]/.test(text) ? (text.match(/[A-Za-z]+/g) ?? []) : [];
  const parts = names
    .filter((name) => /[a-z]{2}[A-Z][a-z]/.test(name) && !isKnown?.(name.toLowerCase()))
    .map((name) => name.replace(/[A-Z][a-z]/g, ' $&'));
  const pairs = text.includes('-') ? (text.toLowerCase().match(/\b[a-z]{1,8}-[a-z]{2,8}\b/g) ?? []) : [];
  const joined = pairs.map((pair) => pair.replace('-', '')).filter((word) => isKnown?.(word) ?? true);
  return ([text, ...parts, ...joined].join(' ').toLowerCase().match(WORD) ?? []).filter(
    (word) => word.length <= LONGEST_WORD || word >= '\u3040',
  );
}

export function termsOf(word: string): Term[] {
  if (word >= '가') return koreanTerms(word);
  if (word >= '\u3040') return pieces(word, 1);
  const stem = englishStem(word);
  if (!stem) return [];
  const needle = word.startsWith(stem) ? stem : stem.slice(0, Math.max(3, stem.length - 1));
  return [{ key: stem, share: /^\d\d?$/.test(word) || isPlainEnglish(word) ? PLAIN_SHARE : 1, needle }];
}

function koreanTerms(word: string): Term[] {
  const stem = koreanStem(word);
  if (!stem) return [];
  const scale = isPlainKorean(stem) || isPlainKorean(word) ? PLAIN_SHARE : 1;
  return stemTerms(word, stem).map((term) => ({ ...term, share: term.share * scale }));
}

function stemTerms(word: string, stem: string): Term[] {
  const first = word.charAt(0);
  if (word.length === 1) return [{ key: word, share: 0.7, needle: word }];
  const root = { key: koreanRoot(word), share: 0.3, needle: first };
  // What was taken off may belong to the word, as in 회의.
  if (stem.length === 1) return [{ key: stem, share: 0.4, needle: stem }, ...pieces(word.slice(0, 2), 0.5), root];
  const whole = mayEndNoun(word.slice(stem.length)) ? pieces(word.slice(-2), 0.4) : [];
  // A compound written as one word says as much as its parts do, and four syllables are mostly two and two.
  const parts = pieces(stem, stem.length < 4 ? 0.9 : 1.3).map((term, at) =>
    stem.length === 4 ? { ...term, share: at === 1 ? 0.3 : 0.7 } : term,
  );
  return [...parts, ...whole, root];
}

/** Two-character pieces find a word however it is spaced or compounded. */
function pieces(word: string, share: number): Term[] {
  const total = Math.max(1, word.length - 1);
  return Array.from({ length: total }, (_, at) => {
    const key = word.slice(at, at + 2);
    return { key, share: Math.max(0.3, share / total), needle: key };
  });
}

/** The key under which a word is found from the other script, or finds it when `asking`. Short sounds are too alike. */
export function soundTerms(word: string, asking: boolean): Term[] {
  const isKorean = word >= '가';
  const stem = isKorean ? koreanStem(word) : /^[a-z]{3,}$/.test(word) && englishStem(word) && word;
  if (!stem || stem.length > LONGEST_SOUNDED) return [];
  const letters = isKorean && asking ? [...spelledOut(stem), ...spelledOut(word)] : [];
  if (letters.length > 0) return letters.flatMap(termsOf);
  // Without its last s, so that a plural sounds the same.
  const sound = (isKorean ? hangulSound(stem) : latinSound(stem)).replace(/(?<=...)s$/, '');
  const share = sound.length > 3 ? 0.9 : 0.3;
  return sound.length < 3 ? [] : [{ key: `${isKorean === asking ? 'L' : 'H'}${sound}`, share, needle: stem }];
}
