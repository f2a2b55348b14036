import { deferred } from '../core/index.js';

export { pageUrl, prefixOf } from './address.js';
export type { PageCopy, PageEdition } from './copy.js';
export * as publishing from './publishing/protocol.js';
export { wikiStore } from './store/open.js';
export { openWiki } from './wiki.js';

export const wikiToken = deferred(async () => (await import('./publishing/tokens.js')).wikiToken);
export const wikiTokens = deferred(async () => (await import('./publishing/tokens.js')).wikiTokens);
export const wikiServe = deferred(async () => (await import('./serve.js')).wikiServe);
export const wikiInvite = deferred(async () => (await import('./sign-in/access.js')).wikiInvite);
export const wikiRevoke = deferred(async () => (await import('./sign-in/access.js')).wikiRevoke);
