import { needs } from '../support/programs.js';

/**
 * Each file in `targets/` exports a `name`, the programs that it `needs`, and `start()`. That gives a team with its
 * `settings`, and, asked without waybill: the `readers()` by address, the `text()`, how many `copies()` show a text, all
 * that is `servedTo(person)` with the history, and a way for another to `edit(text)`. One that is reached over HTTP
 * exports the `setting` that holds its address.
 */
export const TARGETS = Object.values(import.meta.glob('./targets/*.ts', { eager: true })).filter((target) =>
  (target.needs ?? []).every((program) => needs(program)),
);
