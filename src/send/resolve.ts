import type { LedgerResolveOptions, Receipt, SendItem } from '../api/index.js';
import { digest, invalid, runCommand } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import { type Sql, sharedLedger } from '../ledger/index.js';
import { whoIsThis } from '../system/index.js';
import { alreadySettled, changedMeanwhile, noSuchDelivery, stillInFlight } from './problems.js';
import { findRecord, messageIds, type SendRecord, saveRecord } from './records.js';

/** Records what a person found out about an `unknown` delivery, or about its part that is in doubt. It sends nothing. */
export function ledgerResolve(options: LedgerResolveOptions): Promise<Receipt<SendItem>> {
  return runCommand('ledger resolve', options, async (run) => {
    const { id, sent } = options;
    if (typeof sent !== 'boolean')
      throw invalid('It is not said whether the message arrived.', 'Give one of --sent and --not-sent.');
    async function resolvable(sql: Sql): Promise<SendRecord> {
      const record = await findRecord(sql, id);
      if (!record) throw noSuchDelivery(id);
      if (record.state === 'sending') throw stillInFlight(record.room_name);
      const saidSent = record.state === 'sent' || record.detail === REST_MISSING;
      if (record.state !== 'unknown' && saidSent !== sent) throw alreadySettled(id, saidSent ? 'sent' : 'not sent');
      return record;
    }

    const ledger = await sharedLedger(run);
    const record = await resolvable(ledger);
    const after = record.state === 'unknown' ? resolved(record, sent) : record;
    const what =
      record.part_count > 1 && record.state === 'unknown'
        ? `part ${messageIds(record).length + 1} of ${record.part_count} recorded`
        : 'recorded';
    const summary = `${what} as ${sent ? 'sent' : 'not sent'}${after.state === 'sent' ? '' : ', and the same send command delivers what is missing'}`;
    const item = { target: record.room_name, delivery: id, summary };
    if (record.state !== 'unknown') return { items: [{ ...item, status: 'unchanged' }] };
    const request = {
      digest: digest(id, attemptOf(record), String(sent)),
      summary: `${item.target}, delivery ${id}: ${summary}`,
    };
    await passGate(run, { action: 'ledger resolve', alwaysGated: true, ...request, replay: options });
    if (run.dryRun) return { items: [{ ...item, status: 'planned' }] };

    await ledger.transaction(async (sql) => {
      const current = await resolvable(sql);
      if (current.state !== 'unknown' || attemptOf(current) !== attemptOf(record)) throw changedMeanwhile(id);
      await saveRecord(sql, after);
    });
    return { items: [{ ...item, status: 'done' }] };
  });
}

const REST_MISSING = 'it has not been tried yet';

/** A delivery keeps its id when it is tried again, and what a person saw holds for one attempt at one part. */
function attemptOf({ message_ids, deadline }: SendRecord): string {
  return `${message_ids} ${deadline}`;
}

function resolved(record: SendRecord, sent: boolean): SendRecord {
  const ids = sent ? [...messageIds(record), null] : messageIds(record);
  const settled = { ...record, message_ids: JSON.stringify(ids), unsure_since: null, resolved_by: whoIsThis() };
  if (ids.length === record.part_count) return { ...settled, state: 'sent', parts: null, detail: null };
  return { ...settled, state: 'failed', detail: sent ? REST_MISSING : null };
}
