export { type GoogleAccess, googleAccess } from './access.js';
