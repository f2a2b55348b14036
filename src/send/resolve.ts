import type { LedgerResolveOptions, Receipt, SendItem } from '../api/index.js';
import { digest, invalid, runCommand } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import { type Sql, sharedLedger } from '../ledger/index.js';
import { whoIsThis } from '../system/index.js';
import { alreadySettled, noSuchDelivery, stillInFlight } from './problems.js';
import { findRecord, type SendRecord, settle } from './records.js';

/** Records what a person found out about an `unknown` delivery. It sends nothing. */
export function ledgerResolve(options: LedgerResolveOptions): Promise<Receipt<SendItem>> {
  return runCommand('ledger resolve', options, async (run) => {
    const { id, sent } = options;
    if (typeof sent !== 'boolean')
      throw invalid('It is not said whether the message arrived.', 'Give one of --sent and --not-sent.');
    const state = sent ? 'sent' : 'failed';
    async function resolvable(sql: Sql): Promise<SendRecord> {
      const record = await findRecord(sql, id);
      if (!record) throw noSuchDelivery(id);
      if (record.state === 'sending') throw stillInFlight(record.room_name);
      if (record.state !== 'unknown' && record.state !== state) throw alreadySettled(id, record.state);
      return record;
    }

    const ledger = await sharedLedger(run);
    const record = await resolvable(ledger);
    const item = {
      target: record.room_name,
      delivery: id,
      summary: sent ? 'recorded as sent' : 'recorded as not sent, so the same command will send it',
    };
    if (record.state === state) return { items: [{ ...item, status: 'unchanged' }] };
    const summary = `${item.target}: delivery ${id} to be ${item.summary}`;
    await passGate(run, {
      action: 'ledger resolve',
      alwaysGated: true,
      digest: digest(id, state),
      summary,
      replay: options,
    });
    if (run.dryRun) return { items: [{ ...item, status: 'planned' }] };
    await ledger.transaction(async (sql) => settle(sql, id, { ...(await resolvable(sql)), state }, whoIsThis()));
    return { items: [{ ...item, status: 'done' }] };
  });
}
