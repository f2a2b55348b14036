import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { errorText, isPresent, makeHomeFolder, type Run } from '../core/index.js';
import { connect, isBusy, type Sqlite } from './sqlite.js';
import { statOf } from './stamp.js';
import { isCurrent, openStore, type StoreFormat, storeUnusable } from './store.js';
import { temporaryFolder } from './temporary.js';

const FAULT_OF_THE_FILE =
  /disk image is malformed|vtable constructor failed|disk is full|disk I\/O error|readonly database|database is locked/;

/**
 * Opens one of the home's stores, for the caller to close. A dry run makes none.
 * With `onlyReads` it can be had from a home that is read-only or full too, and then refuses every write.
 */
export async function openHomeStore(
  run: Run,
  name: string,
  format: StoreFormat,
  onlyReads: boolean = run.onlyReads,
): Promise<Sqlite> {
  const path = join(run.home, name);
  if (run.dryRun && !isPresent(path)) return openStore(':memory:', format);
  try {
    if (!run.dryRun) makeHomeFolder(run);
    return namingFaults(await openStore(path, format, run.dryRun), path, format);
  } catch (error) {
    if (!onlyReads || isBusy(error)) throw error;
    const store = await openUntouched(run, path, format).catch(() => Promise.reject(error));
    store.exec('pragma query_only = on');
    return namingFaults(store, path, format);
  }
}

/** Opening reads one page and writes none, so damage or a full disk may show only at a later statement. */
function namingFaults(store: Sqlite, path: string, format: StoreFormat): Sqlite {
  function named<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw FAULT_OF_THE_FILE.test(errorText(error)) ? storeUnusable(path, format, error) : error;
    }
  }
  return {
    ...store,
    query: (sql, params) => named(() => store.query(sql, params)),
    exec: (sql) => named(() => store.exec(sql)),
    transaction: (work) => named(() => store.transaction(work)),
  };
}

/** SQLite makes files beside a database even to read it, unless it is told that there is no log to heed. */
async function openUntouched(run: Run, path: string, format: StoreFormat): Promise<Sqlite> {
  const log = statOf(`${path}-wal`);
  if (!log && !isPresent(path)) return openStore(':memory:', format);
  if (!log?.size) {
    const store = await connect(new URL('?immutable=1', pathToFileURL(path)));
    if (isCurrent(store, format)) return store;
    store.close();
  }
  const folder = temporaryFolder(run);
  const copy = join(folder, 'copy.db');
  for (const ending of log ? ['', '-wal'] : ['']) {
    copyFileSync(path + ending, copy + ending);
    chmodSync(copy + ending, 0o600);
  }
  return openStore(copy, format);
}
