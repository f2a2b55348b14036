export { publishDoc } from './publish.js';
