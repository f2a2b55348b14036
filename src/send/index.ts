export { itemOf } from './items.js';
export { mergeSends } from './merge.js';
export { messageOf } from './message.js';
export { judged, type SendRecord } from './records.js';
export { ledgerResolve } from './resolve.js';
export { openRoom, type Room, resolveRooms, rooms } from './rooms.js';
export { send, sendTo } from './send.js';
export { verifySent } from './verify.js';
