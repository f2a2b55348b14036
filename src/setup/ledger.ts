import type { LedgerItem, LedgerListOptions, LedgerShowOptions, Receipt, Status } from '../api/index.js';
import { EXIT_CODES, invalid, localTime, parseMoment, type Run, runCommand, toList } from '../core/index.js';
import { type Sql, sharedLedger, wholeHistory } from '../ledger/index.js';
import { itemOf, judged, resolveRooms, type SendRecord } from '../send/index.js';

interface HistoryRow {
  id: string;
  at: number;
  run_id: string;
  command: string;
  item: string;
}

/** A condition with `?` for each of its values. */
type Condition = [sql: string, ...values: (string | number)[]];

const KINDS = ['send', 'publish', 'backup', 'verify', 'run', 'converge'];
const DEFAULT_LIMIT = 20;
/** The stored states that can show as each status. A `sent` row that arrived only in part shows as `failed`. */
const SEND_STATES: Partial<Record<Status, string>> = {
  done: `(state = 'sent' and detail is null)`,
  failed: `(state = 'failed' or (state = 'sent' and detail is not null))`,
  unknown: `state in ('unknown', 'sending')`,
};

/** Sends, publishes, backups, verdicts and runs, newest first. */
export function ledgerList(options: LedgerListOptions = {}): Promise<Receipt<LedgerItem>> {
  return runCommand('ledger list', { ...options, onlyReads: true }, async (run) => {
    const kinds = choices('--kind', toList(options.kind), KINDS);
    const statuses = choices(
      '--status',
      toList(options.status).map((status) => (status.toLowerCase() === 'sent' ? 'done' : status)),
      [...Object.keys(EXIT_CODES), 'held'],
    );
    const limit = Number(options.limit ?? DEFAULT_LIMIT);
    if (!Number.isInteger(limit) || limit < 1 || limit > 100_000)
      throw invalid('--limit must be a whole number from 1 to 100000.', 'For example: --limit 100');
    const period = (column: string): Condition[] => [
      ...(options.since ? [[`${column} >= ?`, parseMoment(options.since, '--since')] as Condition] : []),
      ...(options.until ? [[`${column} <= ?`, parseMoment(options.until, '--until', 'end')] as Condition] : []),
    ];
    const wanted = (kind: string): boolean => kinds.length === 0 || kinds.includes(kind);
    const rooms = toList(options.room);

    const items: LedgerItem[] = [];
    if (wanted('send')) {
      const states = statuses.map((status) => SEND_STATES[status as Status] ?? '1 = 0');
      const conditions = [
        ...period('started_at'),
        ...(await roomCondition(run, rooms)),
        ...(states.length > 0 ? [[`(${states.join(' or ')})`] as Condition] : []),
      ];
      items.push(...(await sends(run, conditions, limit)));
    }
    const others = KINDS.filter((kind) => kind !== 'send' && wanted(kind));
    if (others.length > 0) {
      const ofKind: Condition = [
        `(${others.map(() => 'command like ?').join(' or ')})`,
        ...others.map((kind) => `${kind}%`),
      ];
      items.push(
        ...(await history(
          run,
          [...period('at'), ofKind, ...oneOf('status', statuses), ...oneOf('target', rooms)],
          limit,
        )),
      );
    }
    const newest = items
      .sort((a, b) => b.at.localeCompare(a.at))
      .slice(0, limit)
      .map(inOneLine);
    return {
      status: 'done',
      items: newest,
      message: newest.length === 0 ? 'The ledger has nothing that fits.' : undefined,
    };
  });
}

/** One entry by its id, or all that one run did by its run id. */
export function ledgerShow(options: LedgerShowOptions): Promise<Receipt<LedgerItem>> {
  return runCommand('ledger show', { ...options, onlyReads: true }, async (run) => {
    const find = async (column: string): Promise<LedgerItem[]> => {
      const conditions: Condition[] = [[`${column} = ?`, options.id]];
      return [...(await history(run, conditions, 10_000)), ...(await sends(run, conditions, 10_000))];
    };
    const byId = await find('id');
    const items = byId.length > 0 ? byId : await find('run_id');
    if (items.length === 0)
      throw invalid(`The ledger has nothing under ${options.id}.`, 'See what it has: waybill ledger list');
    const described = items.map((item) => ({
      ...item,
      summary: [heading(item), item.summary, item.id && `id at the far side: ${item.id}`, `run ${item.run_id}`]
        .filter(Boolean)
        .join('\n'),
    }));
    return { status: 'done', items: described };
  });
}

async function sends(run: Run, conditions: readonly Condition[], limit: number): Promise<LedgerItem[]> {
  const ledger = await sharedLedger(run);
  const now = await ledger.now();
  return (await select<SendRecord>(ledger, 'sends', 'started_at', conditions, limit)).map((record) => {
    const { id: entry, started_at, run_id, provider, resolved_by } = record;
    return {
      ...itemOf(run, judged(record, now)),
      entry,
      at: new Date(started_at).toISOString(),
      command: 'send',
      run_id,
      provider,
      resolved_by: resolved_by ?? undefined,
    };
  });
}

async function history(run: Run, conditions: readonly Condition[], limit: number): Promise<LedgerItem[]> {
  const rows = await select<HistoryRow>(await wholeHistory(run), 'history', 'at', conditions, limit);
  return rows.map(({ id, at, run_id, command, item }) => ({
    ...JSON.parse(item),
    entry: id,
    at: new Date(at).toISOString(),
    command,
    run_id,
  }));
}

function select<Row>(
  sql: Pick<Sql, 'query'>,
  table: string,
  time: string,
  conditions: readonly Condition[],
  limit: number,
): Promise<Row[]> {
  let count = 0;
  const where = ['1 = 1', ...conditions.map(([text]) => text.replaceAll('?', () => `$${++count}`))].join(' and ');
  return sql.query(
    `select * from ${table} where ${where} order by ${time} desc limit ${limit}`,
    conditions.flatMap(([, ...values]) => values),
  );
}

/** By what the room is now, and by the name it had then, so that one that has left the settings can still be found. */
async function roomCondition(run: Run, names: readonly string[]): Promise<Condition[]> {
  if (names.length === 0) return [];
  const ids = (await Promise.all(names.map((name) => resolveRooms(run, name).catch(() => []))))
    .flat()
    .map(({ id }) => id);
  const either = [...oneOf('room', ids), ...oneOf('room_name', names)];
  return [[`(${either.map(([text]) => text).join(' or ')})`, ...ids, ...names]];
}

function oneOf(column: string, values: readonly string[]): Condition[] {
  return values.length > 0 ? [[`${column} in (${values.map(() => '?').join(', ')})`, ...values]] : [];
}

function choices(flag: string, given: readonly string[], known: readonly string[]): string[] {
  const chosen = given.map((value) => value.toLowerCase());
  const stranger = chosen.find((value) => !known.includes(value));
  if (stranger) throw invalid(`${flag} does not take ${stranger}.`, `Use: ${known.join(', ')}`);
  return chosen;
}

function heading({ command, at, entry }: LedgerItem): string {
  return `${command} at ${localTime(Date.parse(at))}, entry ${entry}`;
}

function inOneLine(item: LedgerItem): LedgerItem {
  const about = item.command === 'send' ? undefined : item.summary?.split('\n')[0];
  // The approval that an entry asked for may have been used since.
  const next = item.status === 'needs_approval' ? 'See what still waits: waybill approve' : item.next;
  return { ...item, summary: [heading(item), about].filter(Boolean).join(': '), next, runbook: undefined };
}
