// What an English word that no note has may stand for.

const PREFIX = /^(?:re|un|de|dis|mis|pre|sub|non|over|under|auto|micro|multi)$/;
const GUESSABLE = /^[a-z]{5,20}$/;
const SHORT_WORD = 5;

/** The word less a slip of the fingers, else the parts of a compound. `isKnown` says whether some note has a word. */
export function guessesAt(word: string, isKnown: (word: string) => boolean): string[] {
  if (!GUESSABLE.test(word)) return [];
  // The first letter is seldom wrong, and a short word is too near to others.
  for (let at = 1; at < word.length && word.length > SHORT_WORD; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    const swapped = before + after.charAt(0) + letter + after.slice(1);
    const meant = [swapped, before + after, before + letter + letter + after].find(isKnown);
    if (meant) return [meant];
  }
  for (let at = word.length - 3; at >= 2; at--) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    if (PREFIX.test(head) && isKnown(tail)) return [tail];
    if (head.length > 2 && isKnown(head) && isKnown(tail)) return [head, tail];
  }
  return [];
}
