import { PASSAGE_SIZE, type Searchable } from './index-file.js';
import type { Holding } from './neighbours.js';
import type { Sentence } from './prompt-words.js';
import type { Posted, Term } from './words.js';

export interface Scores {
  /** The passages that have any term. The three arrays below are by passage. */
  touched: number[];
  scores: Float32Array;
  /** How much of the prompt a passage has, and how many of its words. */
  shared: Float32Array;
  words: Uint8Array;
  /** How much the prompt says, in words that are not empty ones. */
  asked: number;
  /** The prompt's terms that some note has. A word that only one note has weighs 1. */
  terms: (Term & { weight: number })[];
  holdings: Holding[];
}

/** BM25's two constants. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.3;
/** Among a handful of notes, a word that several of them have is not therefore a common one. */
const FEWEST_PASSAGES = 200;
/** A passage has a word when it has this share of the word's terms. */
const WHOLE_WORD = 0.35;
/** Of a score: what a remark beside the question gives, and what any sentence but the passage's best gives. */
const ASIDE = 0.6;
const FURTHER_SENTENCE = 0.3;

/** Scores the passages by BM25. A word counts once, however many of its terms a passage has. */
export function scoresFor({ passages, passageCount, summary }: Searchable, sentences: readonly Sentence[]): Scores {
  const total = Math.max(passageCount, FEWEST_PASSAGES);
  const rarity = (holders: number): number =>
    Math.log((total + 1) / (Math.max(1, holders) + 0.5)) / Math.log((total + 1) / 1.5);
  const scores = new Float32Array(passageCount);
  const shared = new Float32Array(passageCount);
  const words = new Uint8Array(passageCount);
  const found: Scores = { touched: [], scores, shared, words, asked: 0, terms: [], holdings: [] };
  const ofWord = new Float32Array(passageCount);
  const ofSentence = new Float32Array(passageCount);
  const ofBestSentence = new Float32Array(passageCount);
  const perWord = (SATURATION * LENGTH_EFFECT) / summary.averageLength;
  const base = SATURATION * (1 - LENGTH_EFFECT);
  function weigh(word: readonly Posted[], emphasis: number): void {
    ofWord.fill(0);
    const having: number[] = [];
    for (const { postings, holders, ...term } of word) {
      const weight = emphasis * rarity(holders ?? postings.length);
      if (!holders) found.asked += term.share;
      if (postings.length > 0) found.terms.push({ ...term, weight: weight * term.share });
      for (let at = 0; at < postings.length; at++) {
        const passage = (postings[at] as number) >> 8;
        const count = (postings[at] as number) & 255;
        const length = passages[passage * PASSAGE_SIZE + 3] as number;
        const before = ofWord[passage] as number;
        const share = Math.min(term.share, Math.max(0, 1 - before));
        if (shared[passage] === 0) found.touched.push(passage);
        const gain = (weight * share * count * (SATURATION + 1)) / (count + base + perWord * length);
        const inSentence = (ofSentence[passage] as number) + gain;
        const lead = Math.max(0, inSentence - (ofBestSentence[passage] as number));
        ofSentence[passage] = inSentence;
        (ofBestSentence[passage] as number) += lead;
        (scores[passage] as number) += FURTHER_SENTENCE * gain + (1 - FURTHER_SENTENCE) * lead;
        (shared[passage] as number) += term.share;
        ofWord[passage] = before + term.share;
        if (before >= WHOLE_WORD || (ofWord[passage] as number) < WHOLE_WORD) continue;
        (words[passage] as number)++;
        having.push(passage);
      }
    }
    found.holdings.push({ weight: emphasis * rarity(having.length), passages: having });
  }
  for (const sentence of sentences) {
    ofSentence.fill(0);
    for (const word of sentence.words) weigh(word, sentence.isAside ? ASIDE : 1);
  }
  return found;
}
