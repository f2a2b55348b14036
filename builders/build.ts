import { zip } from '../src/system/index.js';
import type { BuiltDeck, Deck, Slide, Style } from './content.js';
import { layOutFoot } from './layout/footer.js';
import type { Page, Sizes } from './layout/page.js';
import { type MeasuredPicture, measurePicture } from './layout/picture.js';
import { layOut } from './layout/slide.js';
import { writeParts } from './pptx/package.js';
import { badFloor, badLogo, DeckError, noSlides, tooManySlides, unknownTheme } from './problems.js';
import { type Fonts, fontsOf, widthsAreKnown, withColours } from './style.js';
import { plainText, toSpans } from './text/spans.js';
import { inUnknownFonts } from './text/widths.js';
import { isThemeName, THEME_NAMES, THEMES } from './themes.js';

// A zip archive holds 65,535 files, and a slide takes up to four besides its pictures.
const MOST_SLIDES = 10_000;

/** Lays the content out and writes it as a .pptx. The same deck gives the same bytes. It rejects with a `DeckError`. */
export async function buildDeck(deck: Deck): Promise<BuiltDeck> {
  const fonts = fontsOf(deck.style?.fonts);
  return widthsAreKnown(fonts) ? build(deck, fonts) : inUnknownFonts(fonts, () => build(deck, fonts));
}

async function build(deck: Deck, fonts: Fonts): Promise<BuiltDeck> {
  const { slides, theme: themeName = 'light' } = deck;
  if (!isThemeName(themeName)) throw unknownTheme(THEME_NAMES);
  const theme = withColours(THEMES[themeName], deck.style?.colours);
  const minFont = deck.minFont ?? theme.minFont;
  if (!(minFont >= 1 && minFont <= 96)) throw badFloor();
  if (slides.length === 0) throw noSlides();

  // Sizes are stored in hundredths of a point, and rounding must not take one under the floor.
  const floor = Math.ceil(minFont * 10) / 10;
  const sizes = { floor, body: Math.max(floor, theme.bodySize) };
  const foot = layOutFoot(floor, deck.footer, await measureLogo(deck.style));
  const pages: Page[] = [];
  for (const [index, slide] of slides.entries()) {
    for (const page of await pagesOf(slide, index + 1, sizes)) pages.push(page);
    if (pages.length > MOST_SLIDES) throw tooManySlides(MOST_SLIDES);
  }
  const title = deck.title ?? plainText(toSpans(slides[0]?.title ?? ''));
  const look = { theme, fonts, sizes, foot, title, author: deck.author ?? '' };
  const parts = await writeParts(pages, look);
  return { bytes: zip(parts), slides: pages.length, parts };
}

async function measureLogo({ logo }: Style = {}): Promise<MeasuredPicture | undefined> {
  try {
    return logo && (await measurePicture({ ...logo, kind: 'picture' }));
  } catch (error) {
    throw error instanceof DeckError ? badLogo() : error;
  }
}

async function pagesOf(slide: Slide, position: number, sizes: Sizes): Promise<Page[]> {
  try {
    return await layOut(slide, sizes);
  } catch (error) {
    if (error instanceof DeckError) {
      error.slide = position;
      error.line ??= slide.line;
      // Whoever gave a line will want to name that instead.
      if (error.line === undefined) error.message = `Slide ${position}: ${error.message}`;
    }
    throw error;
  }
}
