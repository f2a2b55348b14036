import { readFileSync } from 'node:fs';
import { deckBuild } from '../../src/deck/index.js';
import { openDeck } from '../builders/slides.js';
import { scratchHome } from '../support/home.js';

export async function build(markdown, files = {}, { settings, ...flags } = {}) {
  const { write, options } = scratchHome(settings);
  write({ 'talk.md': markdown, ...files });
  const receipt = await deckBuild({ ...options, ...flags, file: 'talk.md' });
  const bytes = receipt.status === 'done' ? readFileSync(receipt.items[0].path) : undefined;
  return { ...receipt, bytes, ...(bytes && openDeck(bytes)) };
}
