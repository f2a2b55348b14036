export { type Address, addressName, webAddress } from './address.js';
export { startInBackground } from './background.js';
export { batched, inWaves } from './batch.js';
export { openBrowser, pageAddress, withPage } from './browser.js';
export { writeAtomically } from './files.js';
export { openHomeStore } from './home-store.js';
export {
  type HttpReply,
  type HttpRequest,
  httpUrl,
  isLoopback,
  jsonIn,
  NoReply,
  request,
  requireEncryption,
} from './http.js';
export { type Lock, tryLock, withLock } from './lock.js';
export { appendLog } from './log.js';
export { multipart } from './multipart.js';
export { addNote, NOTICES, notesFile, readNotes, takeNotes } from './notes.js';
export { mayHaveApplied, patiently, retryAfterMs } from './patience.js';
export { NotStarted, type ProgramEnd, runProgram } from './program.js';
export type { Sqlite, SqlValue } from './sqlite.js';
export { settle, stampAt, stampOf, statOf } from './stamp.js';
export { openStore, type StoreFormat, storeUnusable } from './store.js';
export { sum } from './sum.js';
export { DAY_MS, sweep } from './sweep.js';
export { temporaryFolder } from './temporary.js';
export { timeLimit } from './time-limit.js';
export { unzip } from './unzip.js';
export { whoIsThis } from './user.js';
export { obstacleAt } from './writable.js';
export { withEntities } from './xml.js';
export { zip } from './zip.js';
