import type { Item, LedgerMoveOptions, Receipt } from '../api/index.js';
import { count, digest, invalid, Problem, type Run, runCommand } from '../core/index.js';
import { passGate } from '../delivery/index.js';
import {
  copyBack,
  endSharing,
  hasRecords,
  localLedger,
  mergeNamed,
  refuseOtherLedger,
  requireMoved,
  type ServerLedger,
  saveSharing,
  serverLedger,
  sharingOf,
} from '../ledger/index.js';
import { withLock } from '../system/index.js';

const LOCK_WAIT_MS = 600_000;

/** Takes this home's sends and publications to the shared ledger, or brings them back. */
export function ledgerMove(options: LedgerMoveOptions = {}): Promise<Receipt> {
  return runCommand('ledger move', options, async (run) => {
    if (options.back && options.abandon) throw invalid('--back and --abandon exclude each other.', 'Give one of them.');
    if (options.abandon) return { items: [await abandon(run, options)] };
    const server = await serverLedger(run);
    if (!server) {
      await refuseOtherLedger(await localLedger(run));
      throw invalid(
        'ledger.url is not set, so there is no shared ledger.',
        'waybill config set ledger.url postgres://USER@HOST/DATABASE',
      );
    }
    const move = (): Promise<Item> => (options.back ? moveBack : moveOver)(run, server, options);
    // No publish on any machine may run between the reading of a document's records and their writing.
    const item = await withLock(run, 'publishing', LOCK_WAIT_MS, () =>
      run.dryRun ? move() : server.exclusively('publishing', LOCK_WAIT_MS, move),
    );
    const next = options.back && !run.dryRun ? 'waybill config unset ledger.url' : undefined;
    return { items: [{ target: server.address, ...item }], next };
  });
}

async function moveOver(run: Run, server: ServerLedger, options: LedgerMoveOptions): Promise<Item> {
  const local = await localLedger(run);
  const sharing = await refuseOtherLedger(local, server);
  if (sharing ? sharing.moved : !(await hasRecords(local)))
    return { status: 'unchanged', summary: 'it has all of this machine’s records' };

  const [{ mergeSends }, { mergeDocuments }] = [await import('../send/index.js'), await import('../publish/index.js')];
  const merge = async (write: boolean): Promise<[sends: number, documents: number, others: number]> => [
    await mergeSends(local, server, write),
    await mergeDocuments(run, local, server, write),
    await mergeNamed(local, server, write),
  ];
  const worded = ([sends, documents]: [number, number, number]): string =>
    `${count(sends, 'send')} and ${count(documents, 'document')}`;

  await gate(run, options, `copy this machine's sends and publications to ${server.address}`);
  if (run.dryRun) return { status: 'planned', summary: `copy ${worded(await merge(false))}` };
  // From here on no run writes to the local tables, so what is copied is all there will be.
  await local.transaction((sql) => saveSharing(sql, server, false));
  const copied = await merge(true);
  const lacking = await merge(false);
  if (lacking.some(Boolean)) {
    const message = `Read back, the shared ledger still lacks ${worded(lacking)}.`;
    throw new Problem({ status: 'failed', message, next: 'Run the command again.', runbook: 'sharing-a-ledger' });
  }
  await local.transaction((sql) => saveSharing(sql, server, true));
  return { status: 'done', confirmed: 'read_back', summary: `copied ${worded(copied)}` };
}

async function moveBack(run: Run, server: ServerLedger, options: LedgerMoveOptions): Promise<Item> {
  const local = await localLedger(run);
  if (!(await refuseOtherLedger(local, server)))
    return { status: 'unchanged', summary: 'this machine has its own records' };
  await requireMoved(local, server);
  const summary = `copy the ledger at ${server.address} to this machine`;
  await gate(run, options, summary);
  if (run.dryRun) return { status: 'planned', summary };
  await local.transaction((sql) => copyBack(server, sql).then(() => endSharing(sql)));
  return { status: 'done', summary: 'copied it to this machine. What others send from now on will not be known here' };
}

async function abandon(run: Run, options: LedgerMoveOptions): Promise<Item> {
  const local = await localLedger(run);
  const sharing = await sharingOf(local);
  if (!sharing) return { status: 'unchanged', summary: 'this machine has its own records' };
  const [target, summary] = [sharing.address, `give up the ledger at ${sharing.address}`];
  await gate(run, options, summary, [
    'What was sent through it can then be sent again, and what was published is forgotten.',
  ]);
  if (run.dryRun) return { target, status: 'planned', summary };
  await local.transaction(endSharing);
  return { target, status: 'done', summary: 'given up. This machine knows what it knew before it began to share' };
}

function gate(run: Run, replay: LedgerMoveOptions, summary: string, questions: string[] = []): Promise<void> {
  return passGate(run, {
    action: 'ledger move',
    alwaysGated: true,
    digest: digest(summary),
    summary,
    questions,
    replay,
  });
}
