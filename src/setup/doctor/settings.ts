import { existsSync } from 'node:fs';
import type { Run } from '../../core/index.js';
import type { Check, Finding } from './check.js';

export const settings: Check = {
  name: 'settings',
  async examine(run) {
    const unset = unsetVariables(run, await run.settings());
    if (unset.length > 0) return unset;
    const summary = existsSync(run.settingsFile) ? run.settingsFile : `the defaults; there is no ${run.settingsFile}`;
    return [{ status: 'done', summary }];
  },
};

/** A value whose variable is not set throws when it is read, so this reads them all. */
function unsetVariables(run: Run, tree: unknown): Finding[] {
  if (tree === null || typeof tree !== 'object') return [];
  return Object.keys(tree).flatMap((key) => {
    try {
      return unsetVariables(run, Reflect.get(tree, key));
    } catch (error) {
      return run.explain(error);
    }
  });
}
