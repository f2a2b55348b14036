// The deck builder: content in, a .pptx out. It reads no file and writes none.
export { buildDeck } from './build.js';
export type * from './chart/content.js';
export type * from './content.js';
export type * from './diagram/content.js';
export { flow, relations } from './diagram/shorthands.js';
export { bullets, type ListItems, numbered } from './lists.js';
export { DeckError } from './problems.js';
export { isThemeName, THEME_NAMES } from './themes.js';
