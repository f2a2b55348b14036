import { deferred } from '../core/index.js';

export const approve = deferred(async () => (await import('./approve.js')).approve);
export const demo = deferred(async () => (await import('./demo.js')).demo);
export const doctor = deferred(async () => (await import('./doctor/index.js')).doctor);
export const init = deferred(async () => (await import('./init/index.js')).init);
export const ledgerList = deferred(async () => (await import('./ledger.js')).ledgerList);
export const ledgerShow = deferred(async () => (await import('./ledger.js')).ledgerShow);
export const ledgerMove = deferred(async () => (await import('./ledger-move.js')).ledgerMove);
export const loginGoogle = deferred(async () => (await import('./login.js')).loginGoogle);
export const logoutGoogle = deferred(async () => (await import('./login-end.js')).logoutGoogle);
export const people = deferred(async () => (await import('./people.js')).people);
export const backupAdd = deferred(async () => (await import('./settings/add.js')).backupAdd);
export const peopleAdd = deferred(async () => (await import('./settings/add.js')).peopleAdd);
export const roomsAdd = deferred(async () => (await import('./settings/add.js')).roomsAdd);
export const configSet = deferred(async () => (await import('./settings/config.js')).configSet);
export const configUnset = deferred(async () => (await import('./settings/config.js')).configUnset);
