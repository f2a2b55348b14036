import { PASSAGE_SIZE, type Searchable } from './index-file.js';
import { sentencesOf } from './prompt-words.js';
import { isStrong } from './strength.js';
import type { Posted, Term } from './words.js';

interface Scored {
  passage: number;
  score: number;
}

export interface Ranking {
  /** The best first. */
  matches: (Scored & { strong: boolean })[];
  /** The prompt's terms that some note has. A word that only one note has weighs 1. */
  terms: (Term & { weight: number })[];
}

const MOST_NOTES = 20;
const MOST_PASSAGES_OF_A_NOTE = 20;
/** BM25's two constants. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.4;
/** Among a handful of notes, a word that several of them have is not therefore a common one. */
const FEWEST_PASSAGES = 200;

/** A passage has a word when it has this share of the word's terms. */
const WHOLE_WORD = 0.45;
/** Of a score: what a remark beside the question gives, and what any sentence but the passage's best gives. */
const ASIDE = 0.6;
const FURTHER_SENTENCE = 0.3;

/** Ranks the passages by BM25. */
export function rank(index: Searchable, prompt: string): Ranking {
  const { passages, passageCount, summary } = index;
  const total = Math.max(passageCount, FEWEST_PASSAGES);
  const rarity = (holders: number): number => Math.log((total + 1) / (holders + 0.5)) / Math.log((total + 1) / 1.5);
  const scores = new Float32Array(passageCount);
  const shared = new Float32Array(passageCount);
  const words = new Uint8Array(passageCount);
  const ofWord = new Float32Array(passageCount);
  const ofSentence = new Float32Array(passageCount);
  const ofBestSentence = new Float32Array(passageCount);
  const touched: number[] = [];
  const terms: Ranking['terms'] = [];
  const perWord = (SATURATION * LENGTH_EFFECT) / summary.averageLength;
  const base = SATURATION * (1 - LENGTH_EFFECT);
  let asked = 0;
  function weigh(word: readonly Posted[], emphasis: number): void {
    ofWord.fill(0);
    for (const { postings, holders, ...term } of word) {
      const weight = emphasis * term.share * rarity(holders ?? Math.max(1, postings.length));
      if (!holders) asked += term.share;
      if (postings.length > 0) terms.push({ ...term, weight });
      for (let at = 0; at < postings.length; at++) {
        const passage = (postings[at] as number) >> 8;
        const count = (postings[at] as number) & 255;
        const length = passages[passage * PASSAGE_SIZE + 3] as number;
        const before = ofWord[passage] as number;
        if (scores[passage] === 0) touched.push(passage);
        const gain = (weight * count * (SATURATION + 1)) / (count + base + perWord * length);
        const inSentence = (ofSentence[passage] as number) + gain;
        const lead = Math.max(0, inSentence - (ofBestSentence[passage] as number));
        ofSentence[passage] = inSentence;
        (ofBestSentence[passage] as number) += lead;
        (scores[passage] as number) += FURTHER_SENTENCE * gain + (1 - FURTHER_SENTENCE) * lead;
        (shared[passage] as number) += term.share;
        ofWord[passage] = before + term.share;
        if (before < WHOLE_WORD && (ofWord[passage] as number) >= WHOLE_WORD) (words[passage] as number)++;
      }
    }
  }
  for (const sentence of sentencesOf(index, prompt)) {
    ofSentence.fill(0);
    for (const word of sentence.words) weigh(word, sentence.isAside ? ASIDE : 1);
  }
  const best = bestOf(index, touched, scores);
  const top = best[0]?.score ?? 0;
  const matches = best.map(({ passage, score }) => ({
    passage,
    score,
    strong: isStrong({ score, top, asked, shared: shared[passage] as number, words: words[passage] as number }),
  }));
  return { matches, terms };
}

/** The best passages of the best notes, so that one long note cannot crowd the others out. */
function bestOf({ passages, noteCount }: Searchable, touched: readonly number[], scores: Float32Array): Scored[] {
  const noteScores = new Float32Array(noteCount);
  for (let at = 0; at < touched.length; at++) {
    const score = scores[touched[at] as number] as number;
    const note = passages[(touched[at] as number) * PASSAGE_SIZE] as number;
    if (score > (noteScores[note] as number)) noteScores[note] = score;
  }
  const least = noteScores.sort()[noteCount - MOST_NOTES] ?? 0;
  // Notes are numbered from the latest, which so wins a tie.
  const noteOf = ({ passage }: Scored): number => passages[passage * PASSAGE_SIZE] as number;
  const perNote = new Uint32Array(noteCount);
  return touched
    .filter((passage) => (scores[passage] as number) >= least)
    .map((passage) => ({ passage, score: scores[passage] as number }))
    .sort((a, b) => b.score - a.score || noteOf(a) - noteOf(b))
    .filter((match) => (perNote[noteOf(match)] as number)++ < MOST_PASSAGES_OF_A_NOTE);
}
