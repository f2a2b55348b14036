import type { DeckCheckItem, Receipt, VerifyDeckOptions } from '../../api/index.js';
import { checkStatus, MIB, readInput, resolvePath, runCommand } from '../../core/index.js';
import { chooseFloor } from './floor.js';
import { checkDeck } from './inspect.js';
import { noDeck, notPptx } from './problems.js';

export const LARGEST_DECK = 1024 * MIB;

/** Checks any .pptx for text that is under the floor, out of its box, off the slide or over other text. */
export function verifyDeck(options: VerifyDeckOptions): Promise<Receipt<DeckCheckItem>> {
  return runCommand<DeckCheckItem>('verify deck', options, async (run) => {
    if (!options.file) throw noDeck();
    if (/^https?:\/\/|\.html?$/i.test(options.file)) throw notPptx(options.file);
    const floor = await chooseFloor(run, options);
    const file = resolvePath(run.cwd, options.file, run.env);
    const items = await checkDeck(readInput(file, LARGEST_DECK), file, floor);
    return { items, status: checkStatus(items) };
  });
}
