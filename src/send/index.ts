export { ledgerResolve } from './resolve.js';
export { openRoom, rooms } from './rooms.js';
export { send } from './send.js';
