import { deferred } from '../core/index.js';

export { itemOf } from './items.js';
export { messageOf } from './message.js';
export { judged, type SendRecord } from './records.js';
export { openRoom, type Room, resolveRooms, rooms } from './rooms.js';

export const mergeSends = deferred(async () => (await import('./merge.js')).mergeSends);
export const ledgerResolve = deferred(async () => (await import('./resolve.js')).ledgerResolve);
export const send = deferred(async () => (await import('./send.js')).send);
export const sendTo = deferred(async () => (await import('./send.js')).sendTo);
export const verifySent = deferred(async () => (await import('./verify.js')).verifySent);
