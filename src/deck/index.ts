export { deckBuild } from './build.js';
