import type { Item } from '../api/index.js';
import type { Run } from '../core/index.js';
import { targetsOf } from './targets/index.js';

/** Whether each target in the settings can be reached and written to, for `doctor`. */
export async function checkTargets(run: Run): Promise<Item[]> {
  const targets = await targetsOf(run);
  async function check(name: string): Promise<Item> {
    const target = `publish.targets.${name}`;
    try {
      return { target, status: 'done', summary: await (await targets.open(name)).check?.() };
    } catch (error) {
      const explanation = run.explain(error, 'unknown');
      return { target, ...explanation, status: explanation.status === 'unknown' ? 'unknown' : 'failed' };
    }
  }
  return Promise.all(Object.keys((await run.settings()).publish.targets).map(check));
}
