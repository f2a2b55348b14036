// Apart from the command, so that the prompt hook loads nothing else.
import type { Places } from '../../../core/index.js';
import { statOf } from '../../../system/index.js';
import type { MemoryFolders } from '../../folders.js';
import type { Index } from '../index-file.js';
import { type Query, type Recalled, search } from '../search.js';
import { changedSince, type Shelf, shelfOf, withSaved } from '../shelf.js';

export interface Recollection {
  lines: Recalled[];
  /** What was not searched. */
  gaps: string[];
}

/** Up to here every note is looked at before each search. Looking at 10,000 takes twice as long as starting Node. */
const ALL_CHECKED = 2000;
const LATEST_CHECKED = 500;
const READING_MS = 2000;
const BACKGROUND_EVERY_MS = 10_000;
const SAVED_EVERY_MS = 1000;

/** The search as the prompt hook makes it: in a bounded time, leaving what does not fit to the background. */
export async function recallAtPrompt(places: Places, folders: MemoryFolders, query: Query): Promise<Recollection> {
  const shelf = shelfOf(places, folders);
  const saved = await withSaved(shelf, async (index) => {
    const large = index.noteCount > ALL_CHECKED;
    const changed = changedSince(shelf, index, large ? LATEST_CHECKED : index.noteCount);
    if (!changed) return undefined;
    const found =
      changed.length === 0
        ? search(index, query)
        : await (await import('../changes.js')).searchWithChanges(shelf, index, changed, query);
    if (!found || found.stale) return undefined;
    if (large || changed.length > 0) await carryOn(shelf);
    return { lines: found.lines, gaps: gapsOf(index, folders) };
  });
  if (saved) return saved;

  const { index, unsaved } = await (await import('../update.js')).update(shelf, READING_MS);
  const gaps = gapsOf(index, folders);
  const { waiting } = index.summary;
  if (waiting > 0) {
    const outlook = unsaved ? 'the index cannot be saved' : 'they are being indexed in the background';
    gaps.push(`${waiting} of ${index.noteCount} notes were not searched for this prompt: ${outlook}.`);
    await carryOn(shelf);
  }
  return { lines: search(index, query).lines, gaps };
}

function gapsOf({ summary }: Index, { notes }: MemoryFolders): string[] {
  const missing = notes.some((path) => !statOf(path));
  return missing || summary.skipped.length > 0 ? ['Some notes cannot be searched: `waybill doctor` says which.'] : [];
}

async function carryOn(shelf: Shelf, everyMs = BACKGROUND_EVERY_MS): Promise<void> {
  const marker = `${shelf.file}.started`;
  if (Math.abs(Date.now() - (statOf(marker)?.mtimeMs ?? 0)) > everyMs)
    (await import('../background.js')).indexInBackground(shelf, marker);
}

/** Takes in a note that was just saved, so that the next prompt need not wait for that. */
export function indexSaved(places: Places, folders: MemoryFolders): Promise<void> {
  return carryOn(shelfOf(places, folders), SAVED_EVERY_MS);
}
