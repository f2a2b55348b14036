import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { digest, makeFolder } from '../../core/index.js';
import { writeAtomically } from '../../system/index.js';
import { inTheWay } from './problems.js';

/** The digest of the deck that was drawn, then a line for each picture: its name and its digest. */
const RECORD = '.waybill-preview';
const PICTURE_LINE = /^((?:slide-\d+|contact-sheet)\.png) (\w+)$/gm;

export interface Folder {
  path: string;
  /** The digest of the deck that its pictures show. */
  source?: string;
  /** The pictures that are still as waybill left them, with their digests. */
  ours: Map<string, string>;
}

export function readFolder(path: string): Folder {
  const record = existsSync(join(path, RECORD)) ? readFileSync(join(path, RECORD), 'utf8') : '';
  const ours = new Map<string, string>();
  for (const [, name = '', recorded = ''] of record.matchAll(PICTURE_LINE)) {
    const file = join(path, name);
    if (lstatSync(file, { throwIfNoEntry: false })?.isFile() && digest(readFileSync(file)) === recorded)
      ours.set(name, recorded);
  }
  return { path, source: record.split(/\s/, 1)[0], ours };
}

export function requireRoom({ path, ours }: Folder, names: readonly string[]): void {
  const taken = names.find((name) => !ours.has(name) && lstatSync(join(path, name), { throwIfNoEntry: false }));
  if (taken) throw inTheWay(join(path, taken));
}

/** Writes the pictures, and removes those of an earlier preview that nobody has touched. */
export function replacePictures(folder: Folder, source: string, pictures: ReadonlyMap<string, Uint8Array>): void {
  const { path, ours } = folder;
  requireRoom(folder, [...pictures.keys()]);
  const record = (heading: string, entries: string[][]): void =>
    writeAtomically(join(path, RECORD), `${[heading, ...entries.map((entry) => entry.join(' '))].join('\n')}\n`);
  const fresh = [...pictures].map(([name, bytes]) => [name, digest(bytes)]);
  makeFolder(path);
  // Both sets are recorded first, so that a run cut short leaves no picture that looks like someone else's.
  record('unfinished', [...ours, ...fresh]);
  for (const [name, bytes] of pictures) writeAtomically(join(path, name), bytes);
  for (const name of ours.keys()) if (!pictures.has(name)) rmSync(join(path, name), { force: true });
  record(source, fresh);
}
