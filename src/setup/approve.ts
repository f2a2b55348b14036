import { isatty } from 'node:tty';
import type { ApprovalItem, ApproveOptions, Receipt } from '../api/index.js';
import { invalid, localTime, Problem, type Run, runCommand, toList } from '../core/index.js';
import { type Approval, findApproval, grantApproval, openApprovals } from '../delivery/index.js';
import { type Ledger, localLedger } from '../ledger/index.js';
import { whoIsThis } from '../system/index.js';
import { replay } from './replay.js';

export function approve(options: ApproveOptions = {}): Promise<Receipt<ApprovalItem>> {
  const onlyReads = !options.all && !options.ids?.length;
  return runCommand('approve', { ...options, onlyReads }, async (run) => {
    const ledger = await localLedger(run);
    const ids = [...new Set(toList(options.ids))];
    if (ids.length === 0 && !options.all) {
      if (options.run) throw invalid('--run needs something to carry out.', 'Name an id, or add --all.');
      const open = await openApprovals(ledger);
      if (open.length === 0) return { items: [], message: 'Nothing waits for approval.' };
      return {
        status: 'done',
        items: open.map((approval) => ({ ...itemOf(approval), status: 'needs_approval' })),
        next: 'At a terminal: waybill approve ID --run',
      };
    }

    const chosen = options.all ? await openApprovals(ledger) : await Promise.all(ids.map((id) => named(ledger, id)));
    if (chosen.length === 0) return { status: 'unchanged', items: [], message: 'Nothing waits for approval.' };
    if (run.dryRun)
      return {
        items: chosen.map((approval) => ({
          ...itemOf(approval),
          status: approval.state === 'used' ? 'unchanged' : 'planned',
        })),
      };
    if (!isatty(0)) {
      const next = `Ask a person to run this at a terminal: waybill approve ${chosen.map(({ id }) => id).join(' ')}`;
      throw new Problem({ status: 'needs_approval', message: 'Only a person at a terminal can approve.', next });
    }
    const items: ApprovalItem[] = [];
    for (const approval of chosen) items.push(...(await grant(run, ledger, approval, Boolean(options.run))));
    return { items };
  });
}

async function grant(run: Run, ledger: Ledger, approval: Approval, carryOut: boolean): Promise<ApprovalItem[]> {
  if (approval.state === 'used') return [{ ...itemOf(approval), status: 'unchanged' }];
  await grantApproval(ledger, approval.id, whoIsThis());
  const item: ApprovalItem = {
    ...itemOf({ ...approval, state: 'approved' }),
    status: approval.state === 'waiting' ? 'done' : 'unchanged',
  };
  if (!carryOut || !approval.replay) return [{ ...item, next: 'The same command now goes through, once.' }];

  const { items, warnings, status, message, next, runbook } = await replay(run, approval.replay);
  for (const warning of warnings) run.warn(warning);
  if (status === 'needs_approval')
    run.warn(`What ${approval.id} asked for has changed since, so it was not carried out and waits under a new id.`);
  return [item, ...(items.length > 0 ? items : [{ target: approval.replay.command, status, message, next, runbook }])];
}

async function named(ledger: Ledger, id: string): Promise<Approval> {
  const approval = await findApproval(ledger, id.toLowerCase());
  if (!approval) throw invalid(`Nothing waits under the id ${id}.`, 'See what waits: waybill approve');
  return approval;
}

function itemOf({ id, action, state, summary, askedAt }: Approval): Omit<ApprovalItem, 'status'> {
  return {
    target: id,
    id,
    approval: id,
    action,
    state,
    summary: `${action}, asked at ${localTime(askedAt)}, ${state}\n${summary}`,
  };
}
