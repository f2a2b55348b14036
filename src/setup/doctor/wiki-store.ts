import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Check } from './check.js';
import { requireIntact } from './intact.js';

export const wikiStore: Check = {
  name: 'wiki store',
  needsSettings: true,
  async examine(run) {
    const path = join(run.home, 'wiki.db');
    if (!existsSync(path)) return [{ status: 'done', summary: 'nothing is published to the built-in wiki yet' }];
    const wiki = await import('../../wiki/index.js');
    await wiki.openWiki(run);
    await requireIntact(path, (await wiki.wikiStore(run)).query);
    return [{ status: 'done', summary: `${path} is intact` }];
  },
};
