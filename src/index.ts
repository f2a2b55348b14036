// Each command as a function that resolves to its receipt, and never prints, throws or exits.
// A feature is loaded when it is first called.
export type * from './api/index.js';
