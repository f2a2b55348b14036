import { emptyTree, type Repository } from './repository.js';
import { type GitPlace, git } from './run-git.js';

/** What a tree holds at a path. */
export interface Entry {
  mode: string;
  oid: string;
}

/** One path's two sides. A side without the path is undefined. */
export interface Difference {
  before?: Entry;
  after?: Entry;
}

export const SUBMODULE_MODE = '160000';

export function sameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  return a?.oid === b?.oid && a?.mode === b?.mode;
}

/** Runs `diff-tree` or `diff-index`, and gives the differences by path, in git's bytes. */
export async function rawDiff(
  place: GitPlace,
  [command, ...args]: readonly [string, ...string[]],
): Promise<Map<string, Difference>> {
  const output = await git(place, [
    command,
    '-r',
    '-z',
    '--no-renames',
    '--no-abbrev',
    '--ignore-submodules=none',
    ...args,
  ]);
  const differences = new Map<string, Difference>();
  for (const [, oldMode, newMode, oldOid, newOid, path = ''] of output.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g,
  )) {
    differences.set(path, { before: entry(oldMode, oldOid), after: entry(newMode, newOid) });
  }
  return differences;
}

/** No commit stands for no files. Nothing here reads a path that has not changed. */
export async function diffCommits(
  repository: Repository,
  from: string | undefined,
  to: string | undefined,
): Promise<Map<string, Difference>> {
  const empty = emptyTree(repository);
  return from === to ? new Map() : rawDiff(repository, ['diff-tree', from ?? empty, to ?? empty]);
}

function entry(mode = '000000', oid = ''): Entry | undefined {
  return mode === '000000' ? undefined : { mode, oid };
}
