// Writing the index again takes several times as long as a search, so a prompt reads a few changed notes beside it.
import { MIB, readText } from '../../core/index.js';
import { addReading, type Draft } from './draft.js';
import { type Index, PASSAGE_SIZE, type Searchable } from './index-file.js';
import { linesOf } from './lines.js';
import { passagesOf } from './passages.js';
import type { Reading } from './read-note.js';
import { type Found, type Query, search } from './search.js';
import type { Shelf } from './shelf.js';
import { type NoteFile, survey } from './survey.js';

interface Changes {
  /** The notes that are new or edited. */
  fresh: NoteFile[];
  /** The numbers of those that are no longer as indexed. */
  gone: Set<number>;
}

const MOST_NOTES = 100;
const MOST_BYTES = MIB;
/** Of the notes in the folders that changed. Above it only new names are looked for, and the rest is the background's. */
const MOST_LOOKED_AT = 500;

/** Searches the index and what has changed at these paths. Nothing, or an error, if the index has to be written first. */
export async function searchWithChanges(
  shelf: Shelf,
  index: Index,
  changed: readonly string[],
  query: Query,
): Promise<Found | undefined> {
  const changes = changesAt(shelf, index, changed);
  if (!changes) return undefined;
  const { fresh } = changes;
  const known = new Map<string, number[]>();
  const unscreened = fresh.map(({ name, path }) => ({
    passages: passagesOf(name, linesOf(readText(path, MOST_BYTES)), known),
    hidden: [],
  }));
  const found = search(overlaid(index, changes, unscreened), query);
  // The screen is slow to load, and is needed only if one of them would be quoted.
  if (!found.lines.some((line) => fresh.some(({ path }) => path === line.path))) return found;
  const { readNote, screening } = await import('./read-note.js');
  const screened = await screening(shelf, (run) => Promise.all(fresh.map((file) => readNote(run, file, known))));
  return screened.some(({ skipped }) => skipped) ? undefined : search(overlaid(index, changes, screened), query);
}

function changesAt({ roots, places }: Shelf, index: Index, changed: readonly string[]): Changes | undefined {
  const { watched, skipped } = index.summary;
  const suspect = new Set(changed);
  if (suspect.size > MOST_NOTES || skipped.some(([path]) => suspect.has(path))) return undefined;
  const paths = index.allPaths();
  const near: number[] = [];
  for (let note = 0; note < paths.length; note++) {
    const path = paths[note] as string;
    if (suspect.has(path.slice(0, path.lastIndexOf('/'))) || suspect.has(path)) near.push(note);
  }
  const isCrowded = near.length > MOST_LOOKED_AT;
  const known = new Set([...watched.map(([path]) => path), ...(isCrowded ? paths : [])]);
  const { files, unlisted } = survey(roots, places.home, changed, known);
  const fresh = new Map(files.map((file) => [file.path, file]));
  const gone = new Set<number>();
  for (const note of isCrowded ? near.filter((note) => suspect.has(paths[note] as string)) : near) {
    const path = paths[note] as string;
    if (fresh.get(path)?.stamp === index.notes[note * 2]) fresh.delete(path);
    else gone.add(note);
  }
  const bytes = [...fresh.values()].reduce((sum, { size }) => sum + size, 0);
  return unlisted.length > 0 || fresh.size > MOST_NOTES || bytes > MOST_BYTES
    ? undefined
    : { fresh: [...fresh.values()], gone };
}

/** The fresh notes and their passages are numbered after those of the index. */
function overlaid(index: Index, { fresh, gone }: Changes, readings: readonly Reading[]): Searchable {
  const { noteCount, passageCount, passages } = index;
  const summary = { ...index.summary, hidden: { ...index.summary.hidden } };
  const draft: Draft = { summary, notes: fresh, passages: [], postings: new Map() };
  for (const [at, reading] of readings.entries()) addReading(draft, noteCount + at, reading);
  const added = readings.flatMap((reading) => reading.passages);
  const words = added.reduce((sum, { length }) => sum + length, summary.averageLength * passageCount);
  summary.averageLength = words / (passageCount + added.length) || 1;
  const isKept = (posting: number): boolean => !gone.has(passages[(posting >> 8) * PASSAGE_SIZE] as number);
  return {
    summary,
    noteCount: noteCount + fresh.length,
    passageCount: passageCount + added.length,
    notes: joined(
      index.notes,
      fresh.flatMap(({ stamp }) => [stamp, 0]),
    ),
    passages: joined(passages, draft.passages),
    pathOf: (note) => fresh[note - noteCount]?.path ?? index.pathOf(note),
    postings: (hash) =>
      joined(
        gone.size > 0 ? index.postings(hash).filter(isKept) : index.postings(hash),
        draft.postings.get(hash)?.map((posting) => posting + (passageCount << 8)) ?? [],
      ),
  };
}

function joined(first: Int32Array, second: readonly number[]): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
