import type { Check } from './check.js';

export const targets: Check = {
  name: 'target',
  needsSettings: true,
  async examine(run) {
    if (Object.keys((await run.settings()).publish.targets).length === 0) return [];
    return (await import('../../publish/index.js')).checkTargets(run);
  },
};
