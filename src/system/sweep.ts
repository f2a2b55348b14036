import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from './stamp.js';

export const DAY_MS = 86_400_000;

/** Removes a folder's files that were last written longer ago than `keptMs` says for their name. */
export function sweep(folder: string, keptMs: (name: string) => number): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const stats = keptMs(name) < Infinity ? statOf(join(folder, name)) : undefined;
    if (!stats?.isFile() || Date.now() - stats.mtimeMs <= keptMs(name)) continue;
    try {
      rmSync(join(folder, name));
    } catch {
      // Another run was first, or the folder is read-only. Tidying must not cost the caller its work.
    }
  }
}
