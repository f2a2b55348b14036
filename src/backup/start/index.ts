// Apart from the rest of the backup, so that the stop hook loads nothing else.
import type { ChildProcess } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeHomeFolder, type Places } from '../../core/index.js';
import { startInBackground } from '../../system/index.js';

/** Starts `backup --queued` as a process that outlives this one. */
export function startQueued(places: Places, folders: readonly string[], args: readonly string[]): ChildProcess {
  makeHomeFolder(places, 'locks');
  // Not empty, so that a full disk shows here, where somebody can still be told.
  for (const folder of folders) writeFileSync(startMarker(places, folder), '\n');
  return startInBackground(places, ['backup', '--queued', ...args]);
}

/** Marks the moment between starting a background run and its joining the queue. */
export function startMarker({ home }: Places, folder: string): string {
  return join(home, 'locks', `${Buffer.from(folder).subarray(-100).toString('hex')}.starting`);
}
