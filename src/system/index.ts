export { batched, inWaves } from './batch.js';
export { writeAtomically } from './files.js';
export { type HttpReply, type HttpRequest, httpUrl, isLoopback, NoReply, request } from './http.js';
export { type Lock, tryLock, withLock } from './lock.js';
export { appendLog } from './log.js';
export { openStore, type Sqlite, type SqlValue, type StoreFormat, storeUnusable } from './sqlite.js';
export { unzip } from './unzip.js';
export { whoIsThis } from './user.js';
export { zip } from './zip.js';
