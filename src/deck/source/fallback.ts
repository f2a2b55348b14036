import { type BuiltDeck, buildDeck, type Deck, DeckError } from '../../../builders/index.js';
import type { Arranged } from './arrange.js';

/** Builds the deck. A layout that the author did not ask for is never the reason that it fails. */
export async function buildArranged(deck: Deck): Promise<BuiltDeck> {
  const slides: readonly Arranged[] = deck.slides;
  try {
    return await buildDeck(deck);
  } catch (error) {
    if (!(error instanceof DeckError && slides[(error.slide ?? 0) - 1]?.plain)) throw error;
  }
  const fitting: Arranged[] = [];
  for (const slide of slides) fitting.push(slide.plain && !(await fits(slide, deck)) ? slide.plain : slide);
  return buildDeck({ ...deck, slides: fitting });
}

async function fits(slide: Arranged, deck: Deck): Promise<boolean> {
  try {
    await buildDeck({ ...deck, slides: [slide] });
    return true;
  } catch (error) {
    if (error instanceof DeckError) return false;
    throw error;
  }
}
