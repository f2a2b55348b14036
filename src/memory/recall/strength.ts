/** How the best passage meets a prompt. */
interface Evidence {
  score: number;
  /** How much the prompt says, in words that are not empty ones. */
  asked: number;
  /** How much of that the passage has. */
  shared: number;
  /** How many of the prompt's words the passage has. */
  words: number;
}

// Chosen on the tuning prompts in bench/recall. One rare word scores about 1, and about 1.4 in a title.
const LEAST_SCORE = 1.25;
const LEAST_BESIDE_BEST = 0.5;
const USUAL_PROMPT = 9;

/** The score from which a match is worth the agent's attention unasked. None is, unless the best one is. */
export function strongFrom(best: Evidence | undefined): number {
  return best && isStrong(best) ? best.score * LEAST_BESIDE_BEST : Infinity;
}

function isStrong({ score, asked, shared, words }: Evidence): boolean {
  // A short prompt cannot score much, but the passage may have nearly all of it.
  if (shared >= asked * 0.7 && (words > 1 ? shared >= 1.5 : shared >= 0.7 && score >= 0.5)) return true;
  // The more a prompt says, the more of it a note shares by chance.
  const byChance = 0.15 * Math.max(0, Math.sqrt(asked) - Math.sqrt(USUAL_PROMPT));
  return score >= LEAST_SCORE + byChance;
}
