export { guardsList } from './list.js';
export { guardsTest } from './test.js';
