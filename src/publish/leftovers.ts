import { existsSync, statSync } from 'node:fs';
import { type Run, resolvePath } from '../core/index.js';
import { documentsUnder } from './look-up.js';

/** Names the pages whose files have left a folder that is being published. Nothing is taken down unasked. */
export async function warnOfLeftovers(
  run: Run,
  names: readonly string[],
  inThisRun: ReadonlySet<string>,
): Promise<void> {
  for (const name of names) {
    if (!statSync(resolvePath(run.cwd, name, run.env)).isDirectory()) continue;
    for (const { id, path, viewers } of await documentsUnder(run, name)) {
      if (inThisRun.has(id) || viewers === '[]' || existsSync(path)) continue;
      run.warn(
        `${path} is gone, but its page is still up for ${JSON.parse(viewers).join(', ')}. To take it down: waybill publish remove ${id}`,
      );
    }
  }
}
