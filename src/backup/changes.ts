import type { BackupMode } from '../api/index.js';
import { type Difference, type Entry, sameEntry } from './git/diff.js';
import { type Stage, stageFiles, unmarkingStage } from './git/stage.js';
import type { DirtyPath, WorkTree } from './git/work-tree.js';
import { CLOSED_FOLDER, type Held, holdUnread, NESTED, OVERLOOKED } from './held.js';

/** The work tree against HEAD, as blobs. */
export interface Edits {
  /** `before` is what HEAD has. */
  differences: Map<string, Difference>;
  held: Held[];
}

/** One path that a backup would change. `before` is what the commit it builds on has. */
export interface Change extends Difference {
  inHead?: Entry;
}

/** An edit that git was told to overlook is saved in a snapshot. It is not meant for the user's branch. */
export async function stageEdits(
  stage: Stage,
  { head, dirty, overlooked }: WorkTree,
  mode: BackupMode,
  isLeftOut: (path: string) => boolean,
): Promise<Edits> {
  const wanted = ({ path }: DirtyPath): boolean => !isLeftOut(path);
  const edits = await stagePaths(stage, head, dirty.filter(wanted));
  if (overlooked.length === 0) return edits;
  const { differences, held } = await stagePaths(unmarkingStage(stage), head, overlooked.filter(wanted));
  for (const [path, difference] of differences) {
    if (mode === 'snapshot') edits.differences.set(path, difference);
    else held.push({ path, reason: OVERLOOKED });
  }
  return { ...edits, held: [...edits.held, ...held] };
}

async function stagePaths(stage: Stage, head: string | undefined, paths: readonly DirtyPath[]): Promise<Edits> {
  const held: Held[] = [];
  const present: string[] = [];
  const deleted: string[] = [];
  for (const entry of paths) {
    const hold = holdUnread(stage, entry);
    if (hold) held.push(hold);
    else (entry.kind === 'deleted' ? deleted : present).push(entry.path);
    if (entry.kind === 'edited submodule')
      held.push({ path: entry.path, reason: 'uncommitted changes inside a submodule' });
  }
  if (present.length + deleted.length === 0) return { differences: new Map(), held };

  const staged = await stageFiles(stage, head, present, deleted);
  const differences = new Map<string, Difference>();
  for (const path of [...deleted, ...present]) {
    const difference = staged.get(path);
    if (difference) differences.set(path, difference);
  }
  return { differences, held };
}

/** What must change in a base commit to give HEAD with the edits on top, given what takes it to HEAD. */
export function changesFrom(toHead: ReadonlyMap<string, Difference>, edits: Edits): Map<string, Change> {
  const changes = new Map<string, Change>();
  for (const [path, { before, after }] of toHead) changes.set(path, { before, after, inHead: after });
  for (const [path, { before: inHead, after }] of edits.differences) {
    const before = toHead.has(path) ? toHead.get(path)?.before : inHead;
    if (sameEntry(before, after)) changes.delete(path);
    else changes.set(path, { before, after, inHead });
  }
  // A folder that is held, such as one that has become a repository of its own, keeps the files saved from it earlier.
  const folders = edits.held.filter(({ reason }) => reason === NESTED || reason === CLOSED_FOLDER);
  for (const [path, { before }] of toHead) {
    if (before && folders.some((folder) => path.startsWith(`${folder.path}/`))) changes.delete(path);
  }
  return changes;
}
