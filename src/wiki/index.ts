export { wikiInvite, wikiRevoke } from './access.js';
export { pageUrl, wikiAddress } from './address.js';
export { type PageContent, Pages } from './pages.js';
export { startProbe } from './probe.js';
export { wikiServe } from './serve.js';
export { wikiStore } from './store.js';
