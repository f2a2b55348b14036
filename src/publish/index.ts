import { deferred } from '../core/index.js';

export const checkTargets = deferred(async () => (await import('./check.js')).checkTargets);
export const publishList = deferred(async () => (await import('./list.js')).publishList);
export const mergeDocuments = deferred(async () => (await import('./merge.js')).mergeDocuments);
export const publishDoc = deferred(async () => (await import('./publish.js')).publishDoc);
export const publishRemove = deferred(async () => (await import('./remove.js')).publishRemove);
export const verifyDoc = deferred(async () => (await import('./verify.js')).verifyDoc);
