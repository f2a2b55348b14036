export { addressKey, Directory, type Person } from './directory.js';
export { type Audience, registerGrade, resolveViewers } from './grades.js';
