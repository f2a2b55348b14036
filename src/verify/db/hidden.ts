import { count, firstFew, newTag } from '../../core/index.js';
import { inWaves } from '../../system/index.js';
import type { Finding } from './checks.js';
import { type Answer, AT_ONCE, type Role } from './probe.js';
import { CHECK_ACCESS, columnsUnknown } from './problems.js';

const NO_SUCH_COLUMN = '42703';

export interface Api {
  role: Role;
  /** The same with credentials that see everything. */
  owner?: Role;
  /** The tables that are meant to be readable. */
  open: ReadonlySet<string>;
  /** Something has shown that the address is the API's root, so that a 404 is the API's own. */
  isRoot: boolean;
}

export async function judgeHidden(api: Api, name: string): Promise<Finding> {
  const answer = await api.role.probe(name);
  const { kind, said } = answer;
  if (answer.code?.startsWith('PGRST3')) {
    return {
      status: 'unknown',
      message: `It answers ${said}: the key was refused, not the table.`,
      next: CHECK_ACCESS,
    };
  }
  if (kind === 'refused') return judgeRefused(api, name, said);
  if (kind === 'absent') return judgeAbsent(api, name, answer);
  if (kind === 'empty') return judgeEmpty(api, name);
  return kind === 'rows' ? readable(answer) : undecided(answer);
}

function readable({ total }: Answer, where = ''): Finding {
  return {
    status: 'failed',
    message: `${total === undefined ? 'Its rows' : count(total, 'row')} can be read${where}.`,
    next: "Revoke this role's SELECT on it, or turn on row-level security.",
    rows: total,
  };
}

function undecided({ said }: Answer): Finding {
  return { status: 'unknown', message: `It answers ${said}, with neither rows nor a refusal.` };
}

/** PostgreSQL refuses a read of every column to a role that lacks just one, so each is asked for by name. */
async function judgeRefused(api: Api, name: string, said: string): Promise<Finding> {
  const hidden: Finding = { status: 'done', summary: `refused with ${said}` };
  // It looks columns up before privileges. What refuses a made-up one, such as a gateway, refuses them all.
  if ((await api.role.probe(name, `waybill_absent_${newTag(4)}`)).kind === 'refused') return hidden;
  const columns = await columnsOf(api, name);
  if (!columns) return { status: 'unknown', ...columnsUnknown(said, api.owner !== undefined) };
  const answers = await inWaves(columns, AT_ONCE, async (column) => ({
    column,
    ...(await api.role.probe(name, column)),
  }));
  const open = answers.filter(({ kind }) => kind === 'rows');
  if (open[0]) return readable(open[0], `, by asking for ${firstFew(open.map(({ column }) => column))}`);
  const odd = answers.find(({ kind, code }) => kind !== 'empty' && kind !== 'refused' && code !== NO_SUCH_COLUMN);
  if (odd) return undecided(odd);
  return answers.some(({ kind }) => kind === 'empty') ? judgeEmpty(api, name) : hidden;
}

/** The columns that the role might read. Its own description leaves a table out only if it may use none of them. */
async function columnsOf({ role, owner }: Api, name: string): Promise<string[] | undefined> {
  const inRow = (await owner?.probe(name))?.columns;
  if (inRow?.length) return inRow;
  const own = await role.described();
  return own ? (own.get(name) ?? []) : (await owner?.described())?.get(name);
}

async function judgeEmpty({ owner }: Api, name: string): Promise<Finding> {
  const seen = await owner?.probe(name);
  if (seen?.kind === 'rows') return { status: 'done', summary: 'shows no row, while the owner sees some' };
  const message =
    'It answers with no rows. Row-level security does that, and so does an open table that is still empty.';
  if (!seen) return { status: 'unknown', message, next: 'Give --owner-header with a key that sees its rows.' };
  const next =
    seen.kind === 'empty' ? 'The owner sees none either. Add a row.' : `Check --owner-header: it gets ${seen.said}.`;
  return { status: 'unknown', message, next };
}

/** A slip in the name answers 404 too, while the real table lies open. */
async function judgeAbsent({ role, open, isRoot }: Api, name: string, { said, suggests }: Answer): Promise<Finding> {
  if (!isRoot) {
    const message = `It answers ${said}, as any name would at a wrong address.`;
    return { status: 'unknown', message, next: 'Add --table with a table that must be readable.' };
  }
  const bare = name.replace(/^.*\.(?=.)/, '').replaceAll('"', '');
  for (const other of new Set([suggests, bare, bare.toLowerCase()])) {
    if (!other || other === name || open.has(other) || (await role.probe(other)).kind !== 'rows') continue;
    const next = `If that is the table, give --hidden ${other}. If it is meant to be open, add --table ${other}`;
    return { status: 'unknown', message: `There is no such table, but ${other} can be read.`, next };
  }
  return { status: 'done', summary: `not in the API: ${said}` };
}
