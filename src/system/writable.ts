import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, MIB } from '../core/index.js';

/** Why nothing can be written at a path, or where it would be made. SQLite's own errors do not tell. */
export function obstacleAt(path: string): { cause: string; next: string } | undefined {
  if (!existsSync(path)) return obstacleAt(dirname(path));
  try {
    accessSync(path, constants.W_OK);
    const { bavail, bsize, blocks } = statfsSync(path);
    // Some network and FUSE file systems give no figures at all.
    if (blocks === 0 || bavail * bsize >= MIB / 4) return undefined;
    return { cause: `the disk that holds ${path} is full`, next: 'Free some disk space, then run the command again.' };
  } catch (error) {
    return {
      cause: `${path} cannot be written to (${errorCode(error)})`,
      next: 'Make it writable for this user, and for the sandbox if the command runs in one. Then run it again.',
    };
  }
}
