import type { DbCheckItem, Receipt, VerifyDbOptions } from '../../api/index.js';
import { newTag, type Run } from '../../core/index.js';
import { controlItem, runVerdict } from '../../ledger/index.js';
import { inWaves, webAddress } from '../../system/index.js';
import { attempt, clientFor, timeoutMs, withoutCredentials } from '../web/index.js';
import { absentControl, judgeTable } from './checks.js';
import { type Api, judgeHidden } from './hidden.js';
import { AT_ONCE, type Role, roleOf } from './probe.js';
import { bothWays, hasQuery, nothingToCheck } from './problems.js';
import { readTables, type Table } from './tables.js';

/** Whether a PostgREST-style API has these tables with these totals, and keeps the hidden ones to itself. */
export function verifyDb(options: VerifyDbOptions): Promise<Receipt<DbCheckItem>> {
  return runVerdict<DbCheckItem>('db', options, async (run) => {
    const address = webAddress(run, options.url);
    if (address.url.search) throw hasQuery();
    const limitMs = timeoutMs(options.timeout ?? 15);
    const client = clientFor(run, address, '--header', options.header, limitMs);
    const [tables, hidden] = [readTables('--table', options.table), readTables('--hidden', options.hidden)];
    if (tables.length + hidden.length === 0) throw nothingToCheck();
    const open = new Set(tables.map(({ name }) => name));
    for (const { name } of hidden) if (open.has(name)) throw bothWays(name);
    let owner: Role | undefined;
    if (options.ownerHeader?.length) {
      const { headers } = clientFor(run, address, '--owner-header', options.ownerHeader, limitMs);
      // The owner must look in the same schema.
      owner = roleOf({ ...client, headers: { ...withoutCredentials(client.headers), ...headers } }, address.url);
    }
    const api = { role: roleOf(client, address.url), owner, open, isRoot: false };
    return {
      subject: address.name,
      items: await attempt(run, { check: 'answers' }, () => measure(run, api, tables, hidden)),
    };
  });
}

async function measure(run: Run, api: Api, tables: Table[], hidden: Table[]): Promise<DbCheckItem[]> {
  const absent = await api.role.probe(`waybill_absent_${newTag(4)}`);
  const control = absentControl(absent);
  const sound = control.status === 'done';
  let witness: string | undefined;
  const checkEach = async (
    check: string,
    list: Table[],
    judge: (table: Table) => Promise<Omit<DbCheckItem, 'check'>>,
  ): Promise<DbCheckItem[]> => {
    const checkOne = (table: Table): Promise<DbCheckItem[]> => {
      const about = { check, target: `${check} ${table.name}` };
      return attempt(run, about, async () => [{ ...(await judge(table)), ...about }]);
    };
    const items = (await inWaves(list, AT_ONCE, checkOne)).flat();
    return items.map((item) => (item.status === 'done' && !sound ? { ...item, status: 'unknown' } : item));
  };
  const readable = await checkEach('table', tables, async (table) => {
    const answer = await api.role.probe(table.name);
    if (answer.kind === 'rows' || answer.kind === 'empty') witness ??= table.name;
    return judgeTable(table, answer, sound);
  });
  const isRoot = witness !== undefined || absent.code === 'PGRST205' || absent.code === '42P01';
  const kept = await checkEach('hidden', hidden, ({ name }) => judgeHidden({ ...api, isRoot }, name));
  const items = [control, ...readable, ...kept];
  if (hidden.length === 0 || tables.length === 0 || !sound) return items;
  // A key that may read nothing at all is refused the hidden tables too.
  return [...items, controlItem('hidden', 'a table given as readable', witness !== undefined)];
}
