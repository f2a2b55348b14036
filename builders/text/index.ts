// What the reading of Markdown and the check of finished decks share with the builder.

export { languageOf } from './language.js';
export { linkTarget } from './links.js';
export { plainText, spanCutter, toSpans } from './spans.js';
export { MONOSPACED } from './widths.js';
export { LINE_PITCH, wrap } from './wrap.js';
