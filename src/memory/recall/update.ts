import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorText, makeHomeFolder, type Run } from '../../core/index.js';
import { screen } from '../../screen/index.js';
import { DAY_MS, stampAt, sweep, writeAtomically } from '../../system/index.js';
import { addReading, type Draft } from './draft.js';
import { encode, indexIn } from './encode.js';
import { DamagedIndex, type Index, PASSAGE_SIZE } from './index-file.js';
import { readNote, screening } from './read-note.js';
import type { Shelf } from './shelf.js';
import { type Survey, survey } from './survey.js';

export interface Update {
  index: Index;
  /** Why the index could not be saved. It serves this run all the same. */
  unsaved?: string;
}

const ABANDONED_MS = 30 * DAY_MS;
const DRAFT_MS = 600_000;

/** Reads the notes that have changed, the latest first, until the time is up, and saves the index with them. */
export async function update(shelf: Shelf, budgetMs: number): Promise<Update> {
  const deadline = performance.now() + budgetMs;
  const before = stampAt(shelf.file);
  const found = survey(shelf.roots, shelf.places.home);
  const draft = await screening(shelf, (run) => redraft(run, found, carriedOver(shelf, found), deadline));
  const bytes = encode(draft);
  const index = indexIn(bytes);
  // A part must not replace what the background has finished meanwhile.
  if (shelf.dryRun || (draft.summary.waiting > 0 && stampAt(shelf.file) !== before)) return { index };
  try {
    makeHomeFolder(shelf.places, 'cache', 'recall');
    writeAtomically(shelf.file, bytes, 0o600);
    // The drafts of killed runs, and the indexes of folders that the settings no longer name.
    sweep(dirname(shelf.file), (name) => (name.endsWith('.tmp') ? DRAFT_MS : ABANDONED_MS));
    return { index };
  } catch (error) {
    return { index, unsaved: errorText(error) };
  }
}

/** A draft with the notes that the saved index has right. A note that is still to be read has no path. */
function carriedOver(shelf: Shelf, { files, watched, unlisted }: Survey): Draft {
  const empty = (): Draft => ({
    summary: { basis: shelf.basis, watched, skipped: [...unlisted], hidden: {}, waiting: 0 },
    notes: files.map(() => ({ path: '', stamp: 0 })),
    passages: [],
    postings: new Map(),
  });
  const draft = empty();
  try {
    const old = indexIn(readFileSync(shelf.file));
    if (old.summary.basis !== shelf.basis) return draft;
    const positions = new Map(files.map(({ path }, at) => [path, at]));
    const skipped = new Set(old.summary.skipped.map(([path]) => path));
    const moved = old.allPaths().map((path, note) => {
      const at = positions.get(path) ?? -1;
      const file = files[at];
      if (!file || file.stamp !== old.notes[note * 2] || skipped.has(path)) return -1;
      draft.notes[at] = file;
      if (old.summary.hidden[note]) draft.summary.hidden[at] = old.summary.hidden[note];
      return at;
    });
    copyPassages(old, moved, draft);
    return draft;
  } catch (error) {
    if (error instanceof DamagedIndex || 'code' in (error as Error)) return empty();
    throw error;
  }
}

function copyPassages(old: Index, movedNotes: readonly number[], { passages, postings }: Draft): void {
  const moved = new Int32Array(old.passageCount).map((_, passage) => {
    const at = passage * PASSAGE_SIZE;
    const to = movedNotes[old.passages[at] as number] ?? -1;
    if (to < 0) return -1;
    passages.push(to);
    for (let field = 1; field < PASSAGE_SIZE; field++) passages.push(old.passages[at + field] as number);
    return passages.length / PASSAGE_SIZE - 1;
  });
  for (let number = 0; number < old.bucketCount; number++) {
    const bucket = old.bucket(number);
    for (let at = 0; at < bucket.length; ) {
      const hash = (bucket[at] as number) >>> 0;
      const end = at + 2 + (bucket[at + 1] as number);
      const kept: number[] = [];
      for (at += 2; at < end; at++) {
        const to = moved[(bucket[at] as number) >> 8] as number;
        if (to >= 0) kept.push((to << 8) | ((bucket[at] as number) & 255));
      }
      if (kept.length > 0) postings.set(hash, kept);
    }
  }
}

async function redraft(run: Run, { files }: Survey, draft: Draft, deadline: number): Promise<Draft> {
  const known = new Map<string, number[]>();
  for (const [note, file] of files.entries()) {
    if (draft.notes[note]?.path) continue;
    if (performance.now() > deadline) {
      draft.summary.waiting++;
      continue;
    }
    const reading = await readNote(run, file, known);
    addReading(draft, note, reading);
    if (reading.skipped) draft.summary.skipped.push([reading.maskedPath ?? file.path, reading.skipped]);
    if (!reading.maskedPath) draft.notes[note] = file;
  }
  const folders = draft.summary.watched.map(([path]) => path.replaceAll('\n', ' ')).join('\n');
  const [flagged] = await screen(run, [{ name: '', content: folders }]);
  draft.summary.watched = draft.summary.watched.filter(
    (_, at) => !flagged?.findings.some(({ line }) => line === at + 1),
  );
  return draft;
}
