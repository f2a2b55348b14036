import { PASSAGE_SIZE, type Searchable } from './index-file.js';
import { neighbourGains } from './neighbours.js';
import { sentencesOf } from './prompt-words.js';
import { type Scores, scoresFor } from './scores.js';
import { strongFrom } from './strength.js';

interface Scored {
  passage: number;
  score: number;
}

export interface Ranking {
  /** The best first. */
  matches: (Scored & { strong: boolean })[];
  terms: Scores['terms'];
}

const MOST_NOTES = 30;
const MOST_PASSAGES_OF_A_NOTE = 20;
/** Two words in common are seldom chance. Each after the first adds this much of a score, up to the fourth. */
const PER_FURTHER_WORD = 0.1;

export function rank(index: Searchable, prompt: string): Ranking {
  const { touched, scores, shared, words, asked, terms, holdings } = scoresFor(index, sentencesOf(index, prompt));
  const candidates = bestOf(index, touched, scores);
  const gains = neighbourGains(index, candidates, holdings);
  const best = candidates
    .map((passage, at) => {
      const evidence = {
        asked,
        own: scores[passage] as number,
        shared: shared[passage] as number,
        words: words[passage] as number,
      };
      const together = 1 + PER_FURTHER_WORD * (Math.min(evidence.words, 4) - 1);
      return { passage, ...evidence, score: (evidence.own + (gains[at] as number)) * together };
    })
    .sort((a, b) => b.score - a.score);
  const least = strongFrom(best.find(({ words }) => words > 0));
  return {
    matches: best.map(({ passage, score, words }) => ({ passage, score, strong: words > 0 && score >= least })),
    terms,
  };
}

/** The best passages of the best notes, so that one long note cannot crowd the others out. */
function bestOf({ passages, noteCount }: Searchable, touched: readonly number[], scores: Float32Array): number[] {
  const noteScores = new Float32Array(noteCount);
  for (let at = 0; at < touched.length; at++) {
    const score = scores[touched[at] as number] as number;
    const note = passages[(touched[at] as number) * PASSAGE_SIZE] as number;
    if (score > (noteScores[note] as number)) noteScores[note] = score;
  }
  const least = noteScores.sort()[noteCount - MOST_NOTES] ?? 0;
  // Notes are numbered from the latest, which so wins a tie.
  const noteOf = (passage: number): number => passages[passage * PASSAGE_SIZE] as number;
  const perNote = new Uint32Array(noteCount);
  return touched
    .filter((passage) => (scores[passage] as number) >= least)
    .sort((a, b) => (scores[b] as number) - (scores[a] as number) || noteOf(a) - noteOf(b))
    .filter((passage) => (perNote[noteOf(passage)] as number)++ < MOST_PASSAGES_OF_A_NOTE);
}
