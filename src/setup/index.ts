export { approve } from './approve.js';
export { demo } from './demo.js';
export { backupAdd, peopleAdd, roomsAdd } from './settings/add.js';
export { configSet, configUnset } from './settings/config.js';
