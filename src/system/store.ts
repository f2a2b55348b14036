import { existsSync, linkSync, mkdtempSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, errorText, newTag, Problem } from '../core/index.js';
import { borrow } from './idle-connections.js';
import { connect, isBusy, type Sqlite } from './sqlite.js';
import { statOf } from './stamp.js';
import { obstacleAt } from './writable.js';

/** A kind of database file. Its format version is the number of migrations applied, kept in `user_version`. */
export interface StoreFormat {
  /** What to call it in a message, such as "The ledger". */
  label: string;
  /** SQL, or a function for what SQL cannot work out. */
  migrations: readonly (string | ((store: Sqlite) => void))[];
  runbook: string;
}

/**
 * Opens a store at the current format, creating or migrating it. One that is damaged or newer is left untouched, and so
 * is an older one in a dry run.
 */
export async function openStore(path: string, format: StoreFormat, dryRun = false): Promise<Sqlite> {
  if (path === ':memory:') return migrate(await connect(path), format);
  if (!existsSync(path)) await create(path, format);
  let store: Sqlite | undefined;
  try {
    store = await borrow(path);
    const version = versionOf(store);
    if (version === 0) throw new Error('it is empty or belongs to another program');
    if (version > format.migrations.length) throw tooNew(path, version, format);
    // A record made before a delivery must outlast a power cut.
    store.exec('pragma synchronous = full');
    if (version === format.migrations.length) return store;
    return dryRun ? await migratedCopy(store, format) : migrate(store, format);
  } catch (error) {
    store?.close();
    throw error instanceof Problem ? error : storeUnusable(path, format, error);
  }
}

export function storeUnusable(path: string, { label, runbook }: StoreFormat, cause: unknown): Problem {
  if (cause instanceof Problem && cause.details.ofRecords) return cause;
  const { reason, next } = diagnose(path, cause);
  const message = `${label} at ${path} cannot be used: ${reason}.`;
  return new Problem({ status: 'failed', ofRecords: true, message, next, runbook, cause });
}

/** Only damage calls for a copy: put back in place of a sound file, one would forget what was sent since. */
function diagnose(path: string, cause: unknown): { reason: string; next: string } {
  const reason = errorText(cause);
  if (isBusy(cause))
    return {
      reason,
      next: 'Another program holds it open for writing. Close that program, then run the command again.',
    };
  if (statOf(path)?.isDirectory())
    return { reason: 'it is a folder', next: 'Move it away, and restore the file from a copy.' };
  if (!/readonly|unable to open|I\/O error|is full|^E[A-Z]+:/.test(reason))
    return { reason, next: 'Restore the file from a copy. waybill never replaces it.' };
  const obstacle = obstacleAt(path) ?? obstacleAt(dirname(path));
  const next = 'Check the disk, the permissions there and any limit on file size, then run the command again.';
  return { reason: obstacle?.cause ?? reason, next: obstacle?.next ?? next };
}

export function isCurrent(store: Sqlite, { migrations }: StoreFormat): boolean {
  return versionOf(store) === migrations.length;
}

/** Builds the file aside and links it into place, so that racing processes never see a half-made one. */
async function create(path: string, format: StoreFormat): Promise<void> {
  // SQLite would play the old file's log into the new one. A racing run makes its log only after the file.
  if (existsSync(`${path}-wal`) && !existsSync(path))
    throw storeUnusable(path, format, 'it is missing, and its -wal file is still there');
  const draft = `${path}.${newTag(6)}.new`;
  try {
    const store = await connect(draft);
    try {
      migrate(store, format).exec('pragma journal_mode = wal');
    } finally {
      store.close();
    }
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw storeUnusable(path, format, error);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Takes the place of the original, which it closes. The copy is in a private folder, and gone once it is closed. */
async function migratedCopy(original: Sqlite, format: StoreFormat): Promise<Sqlite> {
  const folder = mkdtempSync(join((await import('node:os')).tmpdir(), 'waybill-'));
  let copy: Sqlite | undefined;
  function close(): void {
    copy?.close();
    rmSync(folder, { recursive: true, force: true });
  }
  try {
    original.query('vacuum into $1', [join(folder, 'copy.db')]);
    copy = await connect(join(folder, 'copy.db'));
    migrate(copy, format);
  } catch (error) {
    close();
    throw error;
  }
  original.close();
  return { ...copy, close };
}

function migrate(store: Sqlite, { migrations }: StoreFormat): Sqlite {
  store.transaction(() => {
    // Read again under the lock: another process may have got there first.
    const pending = migrations.slice(versionOf(store));
    for (const migration of pending) typeof migration === 'string' ? store.exec(migration) : migration(store);
    if (pending.length > 0) store.exec(`pragma user_version = ${migrations.length}`);
  });
  return store;
}

function versionOf(store: Sqlite): number {
  return store.query<{ user_version: number }>('pragma user_version')[0]?.user_version ?? 0;
}

function tooNew(path: string, version: number, { label, migrations, runbook }: StoreFormat): Problem {
  return new Problem({
    status: 'failed',
    ofRecords: true,
    message: `${label} at ${path} has format ${version}, and this waybill knows formats up to ${migrations.length}. It was left untouched.`,
    next: 'Upgrade waybill to the version that wrote it, or a newer one.',
    runbook,
  });
}
