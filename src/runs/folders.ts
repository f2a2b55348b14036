import { chmodSync, existsSync, lstatSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorText, makeFolder, makeHomeFolder, type Run } from '../core/index.js';
import { timeOrderedId } from '../ledger/index.js';
import { DAY_MS, type Lock, tryLock } from '../system/index.js';

// runs/NAME/work is the tool's folder, and its logs are beside that. runs/NAME.live stands until all of it is screened.

const KEPT_MS = 7 * DAY_MS;
/** Age is counted from this many attempts back, so that a clock that is ahead for a while removes nothing. */
const WITNESSES = 20;
/** The start in base 36, eight random digits, and the run id. Nothing else in `runs/` is ever removed. */
const NAME = /^([0-9a-z]{8,9})[0-9a-f]{8}-/;
const LIVE = '.live';
/** Marks a folder in which the result names files. */
const KEEP = 'keep';

export interface Folder {
  path: string;
  work: string;
  /** By the disk's clock, which can lag the process's. */
  madeAt: number;
  /** Notes that the folder is screened. Returns when it will be swept, unless it is to stay. */
  settle(stays: boolean): string | undefined;
  /** Removes the folder unless it was settled. */
  close(): void;
}

/** A folder that no other attempt has had, even one with the same id. */
export async function openFolder(run: Run, id: string): Promise<Folder> {
  const now = Date.now();
  const path = join(makeHomeFolder(run, 'runs'), `${timeOrderedId(now)}-${id.replace(/[.:]/g, '-')}`);
  const [work, live] = [join(path, 'work'), path + LIVE];
  // A sweep leaves the lock alone until `started` is there.
  const lock = await lockOf(run, live);
  writeFileSync(join(live, 'started'), '');
  makeFolder(work, 0o700);
  let settled = false;
  return {
    path,
    work,
    madeAt: statSync(work).mtimeMs,
    settle(stays) {
      // Empty, so that it can be made on a full disk.
      if (stays) writeFileSync(join(path, KEEP), '');
      settled = true;
      return stays ? undefined : new Date(now + KEPT_MS).toISOString();
    },
    close() {
      try {
        if (!settled) remove(path);
        rmSync(join(live, 'started'), { force: true });
        rmSync(live, { recursive: true, force: true, maxRetries: 3 });
      } finally {
        lock?.release();
      }
    },
  };
}

/** Removes what has had its time, and what a run that died left unscreened: its secrets are not known to this one. */
export async function sweep(run: Run): Promise<void> {
  const runs = makeHomeFolder(run, 'runs');
  const names = new Set(readdirSync(runs));
  const starts = [...names].flatMap((name) => (name.endsWith(LIVE) ? [] : (startOf(name) ?? []))).sort((a, b) => b - a);
  const now = Math.min(Date.now(), starts[WITNESSES - 1] ?? 0);
  for (const name of names) {
    const start = startOf(name);
    if (start === undefined || names.has(name + LIVE)) continue;
    const path = join(runs, name);
    try {
      if (name.endsWith(LIVE)) await removeIfAbandoned(run, path);
      else if (start + KEPT_MS < now && !existsSync(join(path, KEEP))) remove(path);
    } catch (error) {
      run.warn(`${path} could not be swept: ${errorText(error)}`);
    }
  }
}

function startOf(name: string): number | undefined {
  const start = NAME.exec(name)?.[1];
  return start === undefined ? undefined : Number.parseInt(start, 36);
}

/** Never follows a link. A tool may leave folders that are read-only, as Go's module cache is. */
export function remove(path: string | Buffer): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) for (const { path: inner } of entriesOf(Buffer.from(path))) remove(inner);
  rmSync(path, { recursive: true, force: true });
}

/** Opens a folder to its owner, and lists it. Paths are bytes, because a name need not be valid UTF-8. */
export function entriesOf(folder: Buffer): { path: Buffer; name: string }[] {
  const { mode } = lstatSync(folder);
  if ((mode & 0o700) !== 0o700) chmodSync(folder, mode | 0o700);
  return readdirSync(folder, 'buffer').map((name) => ({
    path: Buffer.concat([folder, Buffer.from('/'), name]),
    name: name.toString(),
  }));
}

async function removeIfAbandoned(run: Run, live: string): Promise<void> {
  const started = join(live, 'started');
  if (!existsSync(started)) return;
  // Its run may end, and take the lock's file away, at any moment.
  const lock = await lockOf(run, live).catch(() => undefined);
  if (!lock) return;
  try {
    if (existsSync(started)) remove(live.slice(0, -LIVE.length));
    rmSync(live, { recursive: true, force: true });
  } finally {
    lock.release();
  }
}

/** Kept with the run and not among the home's locks, where a file for each attempt would pile up. */
function lockOf(run: Run, live: string): Promise<Lock | undefined> {
  return tryLock({ ...run, home: live }, 'run');
}
