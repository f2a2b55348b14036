import { join } from 'node:path';
import type { Problem, Run } from '../../core/index.js';
import { openHomeStore, type Sqlite, storeUnusable } from '../../system/index.js';
import { WIKI_FORMAT } from './format.js';

const FILE = 'wiki.db';

/** A connection that the caller closes. */
export function openWikiStore(run: Run): Promise<Sqlite> {
  return openHomeStore(run, FILE, WIKI_FORMAT);
}

/** The connection that lasts as long as the run. */
export function wikiStore(run: Run): Promise<Sqlite> {
  return run.once(openForRun);
}

async function openForRun(run: Run): Promise<Sqlite> {
  const store = await openWikiStore(run);
  run.onEnd(() => store.close());
  return store;
}

/** For a change that was rolled back, as on a full disk. */
export function wikiUnusable(run: Run, cause: unknown): Problem {
  return storeUnusable(join(run.home, FILE), WIKI_FORMAT, cause);
}
