export { checkTargets } from './check.js';
export { publishList } from './list.js';
export { mergeDocuments } from './merge.js';
export { publishDoc } from './publish.js';
export { publishRemove } from './remove.js';
export { verifyDoc } from './verify.js';
