import type { Stats } from 'node:fs';

/** A file system may keep coarser times than the clock, and a file server's own clock may be a little ahead. */
const [BEHIND_MS, AHEAD_MS] = [20, 60_000];

/** A time in the future, from an archive or a clock that was put back, would otherwise be new in every turn. */
export function isWrittenSince(file: Stats | undefined, since: number): boolean {
  return file !== undefined && file.mtimeMs >= since - BEHIND_MS && file.mtimeMs <= Date.now() + AHEAD_MS;
}
