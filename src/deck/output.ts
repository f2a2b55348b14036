import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DeckBuildOptions, Item } from '../api/index.js';
import { digest, makeFolder, type Run, realPath } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import { localLedger } from '../ledger/index.js';
import { withLock, writeAtomically } from '../system/index.js';
import { changedUnderUs, notAnOutput, notOurs } from './problems.js';

const LOCK_WAIT_MS = 30_000;

type Saved = Pick<Item, 'status' | 'confirmed'>;

/** Writes the deck, unless the file holds it already or holds someone's work. */
export async function saveDeck(run: Run, path: string, bytes: Uint8Array, options: DeckBuildOptions): Promise<Saved> {
  const built = digest(bytes);
  if (digestOfFile(path) === built) return { status: 'unchanged' };

  const key = realPath(path);
  return withLock(run, `the deck ${key}`, LOCK_WAIT_MS, async (): Promise<Saved> => {
    const present = digestOfFile(path);
    if (present === built) return { status: 'unchanged' };
    const ledger = await localLedger(run);
    const records = await ledger.query<{ digest: string }>('select digest from decks where path = $1', [key]);
    const foreign = present !== undefined && !records.some((record) => record.digest === present);
    if (foreign && !options.force) throw notOurs(path, records.length > 0);

    await passGate(run, {
      action: 'deck',
      digest: digest(key, built, foreign ? present : ''),
      summary: foreign ? `Replace ${path}, which waybill did not leave that way` : `Write ${path}`,
      replay: options,
    });
    if (run.dryRun) return { status: 'planned' };

    // Recorded first: after a crash at any line, the file on disk is one that the ledger knows.
    await ledger.query('insert into decks (path, digest, built_at) values ($1, $2, $3) on conflict do nothing', [
      key,
      built,
      Date.now(),
    ]);
    makeFolder(dirname(path));
    writeAtomically(path, bytes, present ? statSync(path).mode & 0o777 : undefined);
    if (digestOfFile(path) !== built) throw changedUnderUs(path);
    if (records.length > 0) await ledger.query('delete from decks where path = $1 and digest <> $2', [key, built]);
    return { status: 'done', confirmed: 'read_back' };
  });
}

function digestOfFile(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  if (!statSync(path).isFile()) throw notAnOutput(path);
  return digest(readFileSync(path));
}
