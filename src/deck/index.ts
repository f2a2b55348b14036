// Each command is loaded when called, so that checking a deck does not load the builder.
import { deferred } from '../core/index.js';

export { chooseFloor } from './check/floor.js';
export type { Box, Side } from './check/geometry.js';
export { quoted } from './check/problems.js';

export const deckBuild = deferred(async () => (await import('./build.js')).deckBuild);
export const deckPreview = deferred(async () => (await import('./preview/preview.js')).deckPreview);
/** The checks of a .pptx file against a floor in points. */
export const checkPptx = deferred(async () => (await import('./check/file.js')).checkPptx);
