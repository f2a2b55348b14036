import { engines } from '../../../package.json';
import type { Check } from './check.js';
import { versionFinding } from './version.js';

export const node: Check = {
  name: 'node',
  examine: async () => [versionFinding('Node', process.versions.node, engines.node.replace('>=', ''))],
};
