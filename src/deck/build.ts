import { basename, dirname, extname, join } from 'node:path';
import { type BuiltDeck, buildDeck, type Deck, DeckError, isThemeName } from '../../builders/index.js';
import type { DeckBuildOptions, DeckItem, Receipt } from '../api/index.js';
import { count, invalid, MIB, type Run, readText, resolvePath, runCommand } from '../core/index.js';
import { saveDeck } from './output.js';
import { atLine, noSource, notAnOutput, unknownTheme } from './problems.js';
import { readDeck } from './source/deck.js';

const LARGEST_SOURCE = 4 * MIB;
const PROJECTOR_FLOOR = 24;

/** Builds a .pptx from a Markdown file. */
export function deckBuild(options: DeckBuildOptions): Promise<Receipt<DeckItem>> {
  return runCommand<DeckItem>('deck build', options, async (run) => {
    if (!options.file) throw noSource();
    const file = resolvePath(run.cwd, options.file, run.env);
    const text = readText(file, LARGEST_SOURCE);
    const path = outputPath(run, file, options.output);
    const look = await chooseLook(run, options);
    const { bytes, slides } = await build(file, { ...(await readDeck(run, file, text)), ...look });

    const item = { target: path, path, slides, summary: count(slides, 'slide') };
    try {
      return { items: [{ ...item, ...(await saveDeck(run, path, bytes, options)) }] };
    } catch (error) {
      return { items: [{ ...item, summary: undefined, ...run.explain(error) }] };
    }
  });
}

function outputPath(run: Run, file: string, output: string | undefined): string {
  const beside = join(dirname(file), `${basename(file, extname(file))}.pptx`);
  const path = output === undefined ? beside : resolvePath(run.cwd, output, run.env);
  if (extname(path).toLowerCase() !== '.pptx' || path === file) throw notAnOutput(path);
  return path;
}

async function chooseLook(run: Run, options: DeckBuildOptions): Promise<Pick<Deck, 'theme' | 'minFont'>> {
  const theme = options.theme?.toLowerCase() ?? (options.projector ? 'projector' : 'light');
  if (!isThemeName(theme)) throw unknownTheme(theme);
  const configured = (await run.settings()).deck.min_font;
  return { theme, minFont: options.minFont ?? configured ?? (options.projector ? PROJECTOR_FLOOR : undefined) };
}

async function build(file: string, deck: Deck): Promise<BuiltDeck> {
  try {
    return await buildDeck(deck);
  } catch (error) {
    throw error instanceof DeckError ? invalid(atLine(file, error.line, error.message), error.next) : error;
  }
}
