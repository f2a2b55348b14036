import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Item } from '../api/index.js';
import { makeHomeFolder, newTag, type Run, toProblem } from '../core/index.js';
import { DAY_MS, statOf, writeAtomically } from '../system/index.js';
import { localLedger } from './open.js';
import { unreadableEntry } from './problems.js';
import type { Ledger, Sql } from './sql.js';

type Row = [id: string, at: number, runId: string, command: string, target: string, status: string, item: string];

const KEPT_MS = 90 * DAY_MS;
/** Age is counted from this many entries back, so that a clock that is ahead for a while erases nothing. */
const WITNESSES = 1000;
/** Holds a file of rows for each run that had no other reason to open the ledger, which takes longer than a verdict. */
const INBOX = 'ledger.inbox';
/** Leaves out drafts, and the `._` files that macOS adds to a copy. */
const ENTRY = /^\w+\.json$/;
const FULL_INBOX = 100;

/** An id that sorts by time, as the files named after it then do. */
export function timeOrderedId(now: number): string {
  return `${now.toString(36).padStart(8, '0')}${newTag(4)}`;
}

/** Adds what a run attempted to the history that `ledger list` shows. Failing to changes nothing about how it ended. */
export function keepHistory(run: Run, items: readonly Item[], alongWith?: (sql: Sql) => Promise<void>): Promise<void> {
  return recording(run, items, async (rows) =>
    (await localLedger(run)).transaction(async (sql) => {
      await alongWith?.(sql);
      await insert(sql, rows);
    }),
  );
}

/** The same by way of the inbox, for a command that does not use the ledger otherwise. */
export function postHistory(run: Run, items: readonly Item[]): Promise<void> {
  return recording(run, items, async (rows) => {
    const inbox = makeHomeFolder(run, INBOX);
    writeAtomically(join(inbox, `${rows[0]?.[0]}.json`), JSON.stringify(rows), 0o600);
    if (readdirSync(inbox).length >= FULL_INBOX) await takeIn(await localLedger(run), inboxOf(run));
  });
}

/** The local ledger, for looking at a history that includes the inbox. */
export async function wholeHistory(run: Run): Promise<Pick<Sql, 'query'>> {
  const ledger = await localLedger(run);
  const entries = inboxOf(run);
  if (entries.size === 0) return ledger;
  const shown = withRows(ledger, [...entries.values()].flat());
  // In a home that is read-only or full they stay in the inbox.
  if (!run.dryRun) await takeIn(ledger, entries).catch(() => undefined);
  return shown;
}

/** The ledger as if its history had these rows too. */
function withRows(ledger: Ledger, rows: readonly Row[]): Pick<Sql, 'query'> {
  return {
    query: (sql, params = []) =>
      ledger.query(
        `with history as (select * from main.history union all
           select value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6
           from json_each($${params.length + 1}) where value ->> 0 not in (select id from main.history)) ${sql}`,
        [...params, JSON.stringify(rows)],
      ),
  };
}

/** Doing this twice, after a crash or in a race, adds nothing. */
async function takeIn(ledger: Ledger, entries: Map<string, Row[]>): Promise<void> {
  await ledger.transaction((sql) => insert(sql, [...entries.values()].flat()));
  for (const file of entries.keys()) rmSync(file, { force: true });
}

function inboxOf(run: Run): Map<string, Row[]> {
  const [inbox, entries] = [join(run.home, INBOX), new Map<string, Row[]>()];
  for (const name of statOf(inbox)?.isDirectory() ? readdirSync(inbox).filter((name) => ENTRY.test(name)) : []) {
    const file = join(inbox, name);
    const rows = rowsIn(file);
    if (rows) entries.set(file, rows);
    // If it is gone, another run has taken it in.
    else if (existsSync(file)) run.warn(unreadableEntry(file));
  }
  return entries;
}

function rowsIn(file: string): Row[] | undefined {
  try {
    const rows: Row[] = JSON.parse(readFileSync(file, 'utf8'));
    return rows.every((row) => Array.isArray(row) && row.length === 7) ? rows : undefined;
  } catch {
    return undefined;
  }
}

async function recording(run: Run, items: readonly Item[], store: (rows: Row[]) => Promise<void>): Promise<void> {
  if (run.dryRun || items.length === 0) return;
  const now = Date.now();
  const rows = run.secrets
    .value(items)
    .map(
      (item): Row => [
        timeOrderedId(now),
        now,
        run.id,
        run.command,
        item.target ?? '',
        item.status,
        JSON.stringify(item),
      ],
    );
  await store(rows).catch((error) => run.warn(`The result could not be recorded. ${toProblem(error).message}`));
}

async function insert(sql: Sql, rows: readonly Row[]): Promise<void> {
  for (const row of rows)
    await sql.query('insert into history values ($1, $2, $3, $4, $5, $6, $7) on conflict do nothing', row);
  await sql.query(
    `delete from history where at < min($1, (select at from history order by at desc limit 1 offset ${WITNESSES})) - $2`,
    [Date.now(), KEPT_MS],
  );
}
