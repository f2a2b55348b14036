// Each command is loaded when called, so that checking a deck does not load the builder.
import type * as Api from '../api/index.js';

export { chooseFloor } from './check/floor.js';
export type { Box, Side } from './check/geometry.js';
export { quoted } from './check/problems.js';

export async function deckBuild(options: Api.DeckBuildOptions): Promise<Api.Receipt<Api.DeckItem>> {
  return (await import('./build.js')).deckBuild(options);
}

export async function deckPreview(options: Api.DeckPreviewOptions): Promise<Api.Receipt<Api.DeckPreviewItem>> {
  return (await import('./preview/preview.js')).deckPreview(options);
}

/** The checks of a .pptx file against a floor in points. */
export async function checkPptx(file: string, floor: number): Promise<Api.DeckCheckItem[]> {
  return (await import('./check/file.js')).checkPptx(file, floor);
}
