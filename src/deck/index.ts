// Each command is loaded when called, so that checking a deck does not load the builder.
import type * as Api from '../api/index.js';

export async function deckBuild(options: Api.DeckBuildOptions): Promise<Api.Receipt<Api.DeckItem>> {
  return (await import('./build.js')).deckBuild(options);
}

export async function deckPreview(options: Api.DeckPreviewOptions): Promise<Api.Receipt<Api.DeckPreviewItem>> {
  return (await import('./preview/preview.js')).deckPreview(options);
}

export async function verifyDeck(options: Api.VerifyDeckOptions): Promise<Api.Receipt<Api.DeckCheckItem>> {
  return (await import('./check/verify.js')).verifyDeck(options);
}
