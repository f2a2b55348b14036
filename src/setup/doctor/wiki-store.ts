import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check } from './check.js';

export const wikiStore: Check = {
  name: 'wiki store',
  needsSettings: true,
  async examine(run) {
    const path = join(run.home, 'wiki.db');
    if (!existsSync(path)) return [{ status: 'done', summary: 'nothing is published to the built-in wiki yet' }];
    await (await import('../../wiki/index.js')).openWiki(run);
    return [{ status: 'done', summary: `${path} opens` }];
  },
};
