import type { SendItem } from '../api/index.js';
import { localTime, type Run } from '../core/index.js';
import type { Decision } from './decide.js';
import { arrivedInPart, fateUnknown, keyTaken, notSent, stillInFlight } from './problems.js';
import { messageIds, type SendRecord } from './records.js';

/** What a record says of its delivery. One that was sent is `done`. */
export function itemOf(run: Run, record: SendRecord): SendItem {
  const { id: delivery, room_name: target, state, part_count, detail } = record;
  const ids = messageIds(record);
  const parts = part_count > 1 ? { parts: part_count, ids: ids.map((id) => id ?? '') } : {};
  const item = { target, delivery, id: ids[0] ?? undefined, ...parts };
  const where = part_count > 1 ? `${target}, for part ${ids.length + 1} of ${part_count}` : target;
  if (state === 'sending') return { ...item, ...run.explain(stillInFlight(target)) };
  if (state === 'unknown')
    return { ...item, ...run.explain(fateUnknown(where, delivery, detail ?? '', record.provider === 'manual')) };
  if (state === 'failed')
    return { ...item, ...run.explain(notSent(where, detail ?? 'a person found that it had not arrived')) };
  const sent = {
    ...item,
    confirmed: record.confirmed ?? undefined,
    sent_at: new Date(record.started_at).toISOString(),
  };
  if (detail) return { ...sent, ...run.explain(arrivedInPart(target, detail)) };
  return {
    ...sent,
    status: 'done',
    summary: `sent at ${localTime(record.started_at)}${part_count > 1 ? ` in ${part_count} parts` : ''}${howKnown(record)}`,
  };
}

/** The item for a room to which nothing is to be sent. */
export function settledItem(run: Run, target: string, { kind, record }: Exclude<Decision, { kind: 'send' }>): SendItem {
  if (kind === 'key taken') return { target, delivery: record.id, ...run.explain(keyTaken(target)) };
  const item = itemOf(run, { ...record, room_name: target });
  if (item.status !== 'done') return item;
  const summary = `already sent at ${localTime(record.started_at)}, so not sent again`;
  return { ...item, status: 'unchanged', summary, next: 'A deliberate repeat takes a new --key.' };
}

function howKnown({ confirmed, resolved_by }: SendRecord): string {
  if (resolved_by) return `, says ${resolved_by}`;
  return confirmed === 'read_back' ? ', and read back' : ', and accepted';
}
