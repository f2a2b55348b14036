import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest, makeHomeFolder, type Places, Problem } from '../core/index.js';
import { connect, isBusy, type Sqlite } from './sqlite.js';

export interface Lock {
  release(): void;
}

// A connection that is garbage-collected lets go of its lock.
const held = new Set<Sqlite>();

/**
 * Takes the lock of that name, or gives undefined if it stays taken for `waitMs`.
 * It is the operating system's lock on an empty SQLite file, so it ends with its process and can never go stale.
 */
export async function tryLock(places: Places, name: string, waitMs = 0): Promise<Lock | undefined> {
  const file = await connect(emptyFile(join(makeHomeFolder(places, 'locks'), digest(name).slice(0, 24))), 0);
  const deadline = performance.now() + waitMs;
  for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, 50)) {
    try {
      file.exec('pragma journal_mode = memory; begin immediate');
      held.add(file);
      return { release: () => void (held.delete(file) && file.close()) };
    } catch (error) {
      if (isBusy(error) && performance.now() < deadline) {
        await sleep(pauseMs * (0.5 + Math.random()));
        continue;
      }
      file.close();
      if (isBusy(error)) return undefined;
      throw error;
    }
  }
}

/**
 * SQLite takes no lock on a file that it can only read, and does not say so.
 * A sound file is never opened here: closing it would end every lock that this process has on it.
 */
function emptyFile(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.size === 0) accessSync(path, constants.W_OK);
  else closeSync(openSync(path, 'w', 0o600));
  return path;
}

/** Does the work while no other run holds the lock. `name` reads as "the backup of /notes". A dry run takes no lock. */
export async function withLock<Result>(
  run: Places & { dryRun?: boolean },
  name: string,
  waitMs: number,
  work: () => Promise<Result>,
): Promise<Result> {
  if (run.dryRun) return work();
  const lock = await tryLock(run, name, waitMs);
  if (!lock) {
    throw new Problem({
      status: 'failed',
      message: `Another run has been busy with ${name} for over ${Math.round(waitMs / 1000)} s.`,
      next: 'Run the command again when that one has ended.',
    });
  }
  try {
    return await work();
  } finally {
    lock.release();
  }
}
