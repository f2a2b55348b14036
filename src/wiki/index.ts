export { wikiServe } from './serve.js';
export { wikiInvite, wikiRevoke } from './sign-in/access.js';
export { openWiki } from './wiki.js';
