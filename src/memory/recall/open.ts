import { existsSync, readFileSync } from 'node:fs';
import type { Run } from '../../core/index.js';
import { memoryFolders } from '../folders.js';
import { indexIn } from './encode.js';
import type { Index } from './index-file.js';
import { missingFolders, noNotes } from './problems.js';
import { changedSince, type Shelf, shelfOf } from './shelf.js';

export interface Opened {
  index: Index;
  /** Whether the saved index was right as it stood. */
  current: boolean;
  /** What is not searched, a sentence each. */
  gaps: string[];
  unsaved?: string;
}

/** The index with every note in it, however long that takes. */
export async function openIndex(run: Run): Promise<Opened> {
  const folders = memoryFolders(run, (await run.settings()).memory);
  const shelf = { ...shelfOf(run, folders), dryRun: run.dryRun };
  const missing = folders.notes.filter((path) => !existsSync(path));
  if (!shelf.roots.some((root) => existsSync(root))) throw missing.length > 0 ? missingFolders(missing) : noNotes();
  const saved = soundIndex(shelf);
  const { index, unsaved } = saved
    ? { index: saved, unsaved: undefined }
    : await (await import('./update.js')).update(shelf, Infinity);
  const gaps = [
    ...missing.map((path) => missingFolders([path]).message),
    ...index.summary.skipped.map(([path, reason]) => `${path} is not searched: ${reason}.`),
  ];
  return { index, current: Boolean(saved), gaps, unsaved };
}

function soundIndex(shelf: Shelf): Index | undefined {
  try {
    const index = indexIn(readFileSync(shelf.file));
    for (let bucket = 0; bucket < index.bucketCount; bucket++) index.bucket(bucket);
    return changedSince(shelf, index)?.length === 0 ? index : undefined;
  } catch {
    return undefined;
  }
}
