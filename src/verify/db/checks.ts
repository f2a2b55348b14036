import type { DbCheckItem } from '../../api/index.js';
import { count } from '../../core/index.js';
import { controlItem } from '../../ledger/index.js';
import type { Answer } from './probe.js';
import { CHECK_ACCESS } from './problems.js';
import type { Table } from './tables.js';

export type Finding = Omit<DbCheckItem, 'check' | 'target'>;

/** The control of every other check: 404 shows that the API tells names apart, and that it took the key. */
export function absentControl({ kind, said }: Answer): DbCheckItem {
  const control = controlItem('table', 'a table that does not exist', true);
  if (kind === 'absent') return control;
  const about = { ...control, summary: undefined, next: CHECK_ACCESS };
  const answer = `A table that does not exist answers ${said}, not 404`;
  return kind === 'refused' || kind === 'error'
    ? { ...about, status: 'unknown', message: `${answer}, so a refusal proves nothing here.` }
    : { ...about, status: 'failed', message: `${answer}: this address answers for any name.` };
}

export function judgeTable({ rows }: Table, { kind, said, total, suggests }: Answer, keyWorks: boolean): Finding {
  if (kind === 'absent') {
    return {
      status: 'failed',
      message: `It answers ${said}: no such table.`,
      next: suggests && `Did you mean ${suggests}?`,
    };
  }
  if (kind === 'refused')
    return { status: keyWorks ? 'failed' : 'unknown', message: `Reading it is refused: ${said}.` };
  if (kind === 'error') return { status: 'failed', message: `It answers ${said}.` };
  if (kind === 'not_a_table') return { status: 'failed', message: `It answers ${said}, but not with a list of rows.` };
  if (total === undefined) {
    return rows === undefined
      ? { status: 'done', summary: 'readable' }
      : {
          status: 'unknown',
          message: 'The answer has no total in Content-Range.',
          next: 'Let that header and Prefer through any proxy.',
        };
  }
  if (rows === undefined || rows === total) return { status: 'done', summary: count(total, 'row'), rows: total };
  const next = total < rows ? 'Row-level security may hide rows from this key.' : undefined;
  return { status: 'failed', message: `It has ${count(total, 'row')}, not ${rows}.`, rows: total, next };
}
