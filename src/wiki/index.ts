export { wikiInvite, wikiRevoke } from './access.js';
export { wikiServe } from './serve.js';
export { openWiki } from './wiki.js';
