import type { CheckItem, CommonOptions, Explanation, Item, Receipt, Status } from '../api/index.js';
import { checkStatus, count, Problem, type Run, runbookPath, runCommand } from '../core/index.js';
import { postHistory, wholeHistory } from './history.js';

interface Findings<Entry extends Item> extends Explanation {
  /** What was looked at, such as an address or a file. */
  subject: string;
  items: Entry[];
}

const RUNBOOK = 'verdict-says-no';
/** For a check that has no advice of its own. */
const NEXT: Partial<Record<Status, string>> = {
  failed: 'Fix what it found, then run the same command again.',
  unknown: 'Remove that cause, then run the same command again. Until it passes, the claim is not shown.',
};

/** Runs `verify KIND`: its checks decide the status, and the ledger gets one entry for the whole verdict. */
export function runVerdict<Entry extends Item = CheckItem>(
  kind: string,
  options: CommonOptions,
  measure: (run: Run) => Promise<Findings<NoInfer<Entry>>>,
): Promise<Receipt<Entry>> {
  return runCommand<Entry>(`verify ${kind}`, { ...options, onlyReads: true }, async (run) => {
    const { subject, ...findings } = await measure(run).catch((error): Findings<Entry> => {
      // A fault in the measuring says nothing about the claim.
      const stop = run.explain(error, 'unknown');
      if (stop.status === 'invalid') throw error;
      const status = error instanceof Problem && error.details.ofRecords ? 'unknown' : stop.status;
      return { subject: kind, items: [{ ...stop, status, check: 'measuring' } as Item as Entry] };
    });
    const status = checkStatus(findings.items);
    const decisive = findings.items.filter((item) => item.status === status);
    const summary = `${count(decisive.length, 'check')} of ${findings.items.length} ${status === 'done' ? 'passed' : status}`;
    await postHistory(run, [{ status, target: subject, summary, message: decisive[0]?.message }]);
    const runbook = status === 'failed' && !decisive[0]?.runbook ? runbookPath(RUNBOOK) : undefined;
    const next = findings.next ?? decisive.find((item) => item.next)?.next ?? NEXT[status];
    return { runbook, ...findings, next, status };
  });
}

/** A control's item. `planted` names what must fail the check; if it passed instead, the check proves nothing. */
export function controlItem<Check extends string>(
  check: Check,
  planted: string,
  wasCaught: boolean,
): CheckItem & { check: Check } {
  const item = { check, control: true, target: `${check} control` };
  return wasCaught
    ? { status: 'done', ...item, summary: `${planted} fails, as it must` }
    : { status: 'unknown', ...item, message: `Even ${planted} passes this check, so the check proves nothing here.` };
}

/** The verdicts that this machine has given since then, oldest first. */
export async function verdictsSince(
  run: Run,
  at: number,
): Promise<{ command: string; target: string; status: Status }[]> {
  const ledger = await wholeHistory(run);
  return ledger.query(
    `select command, target, status from history where at between $1 and $2 and command like 'verify %' order by at`,
    // One that is dated in the future is from before the clock was put back.
    [at, Date.now()],
  );
}
