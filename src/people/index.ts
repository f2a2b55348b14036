export { addressKey, Directory, type Person } from './directory.js';
export { type Audience, directoryOf, registerGrade, resolveViewers } from './grades.js';
