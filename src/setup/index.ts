export { approve } from './approve.js';
export { demo } from './demo.js';
export { doctor } from './doctor/index.js';
export { ledgerList, ledgerShow } from './ledger.js';
export { ledgerMove } from './ledger-move.js';
export { loginGoogle } from './login.js';
export { logoutGoogle } from './login-end.js';
export { backupAdd, peopleAdd, roomsAdd } from './settings/add.js';
export { configSet, configUnset } from './settings/config.js';
