// Measuring text, shared with the check of finished decks.
export { spanCutter } from './spans.js';
export { LINE_PITCH, wrap } from './wrap.js';
