import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { version } from '../../../package.json';
import type { Places } from '../../core/index.js';
import { stampAt } from '../../system/index.js';
import type { MemoryFolders } from '../folders.js';
import { hashOf } from './hash.js';
import { Index } from './index-file.js';

/** The folders that are searched, and where their index is kept. */
export interface Shelf {
  places: Places;
  roots: string[];
  file: string;
  /** Changes with the release and the settings, which between them decide what is a secret. */
  basis: string;
  dryRun?: boolean;
}

export function shelfOf({ home, settingsFile, settingsNamed, cwd, env }: Places, folders: MemoryFolders): Shelf {
  const roots = [...folders.notes, folders.lessons];
  const file = `${home}/cache/recall/${hashOf(roots.join('\0')).toString(16)}.index`;
  const settings = [settingsFile, `${dirname(settingsFile)}/.env`].map((path) => stampAt(path));
  return { places: { home, settingsFile, settingsNamed, cwd, env }, roots, file, basis: `${version} ${settings}` };
}

/** Works with the saved index. Nothing if there is none, or if the part that the work reads is damaged. */
export async function withSaved<Result>(
  { file }: Shelf,
  work: (index: Index) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  let descriptor: number | undefined;
  try {
    const opened = openSync(file, 'r');
    descriptor = opened;
    return await work(new Index((into, at) => readSync(opened, into, 0, into.length, at), fstatSync(opened).size));
  } catch {
    // The caller makes a new one, and a fault that is not the file's shows again there.
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The folders, and of that many of the latest notes those, that are not as the index has them. Nothing if none of it holds. */
export function changedSince({ basis }: Shelf, index: Index, latest = index.noteCount): string[] | undefined {
  const { notes, summary } = index;
  if (summary.basis !== basis || summary.waiting > 0) return undefined;
  const changed = summary.watched.filter(([path, stamp]) => stampAt(path) !== stamp).map(([path]) => path);
  const paths = index.paths(0, latest);
  for (let note = 0; note < latest; note++) {
    const path = paths[note] ?? '';
    if (stampAt(path) !== notes[note * 2]) changed.push(path);
  }
  return changed;
}
