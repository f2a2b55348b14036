import { lastResults, wentWrong } from '../../delivery/index.js';
import type { Context } from '../context.js';
import { remember, type Turn, turnOf } from '../conversation.js';
import { type DeployNote, noteForClosing, openNotes } from '../deploys.js';
import type { Reply } from '../event.js';
import { undelivered } from '../handover.js';

/** How far back a turn is taken to reach when no prompt was seen. */
const UNKNOWN_TURN_MS = 30 * 60_000;

export async function atStop(context: Context): Promise<Reply> {
  const { event, settings } = context;
  const turn = turnOf(context);
  try {
    if (settings.backedUp.length > 0 && !event.inSubagent) await startBackup(context, turn);
  } catch (error) {
    return (await import('../fault.js')).notBackedUp(error);
  }
  // Each deploy is asked about once, whoever else was sent back in this turn.
  const deployNotes = openNotes(context);
  if (deployNotes.length > 0) noteForClosing(context, { closed: true });
  if (event.sentBack) return {};

  const since = turn.startedAt ?? Date.now() - UNKNOWN_TURN_MS;
  const reasons = {
    'false-claim': await falseClaim(context, since),
    'link-only': event.inSubagent ? undefined : undelivered(context, turn, since),
  };
  const due = [
    ...Object.entries(reasons).filter(([check]) => !turn.sentBackFor.includes(check)),
    ['closing-check', await closingCheck(context, deployNotes)] as const,
  ].filter(([check, reason]) => reason && !settings.guards.off.includes(check));
  if (due.length === 0) return {};
  // If this cannot be written down it throws, and the stop passes: so it can never loop.
  remember(context, { sentBackFor: due.map(([check]) => check) });
  await (await import('../counts.js')).countBlocks(
    context,
    due.map(([check]) => check),
  );
  return { block: due.map(([check, reason]) => `[${check}] ${reason}`).join('\n') };
}

async function startBackup({ places, settings }: Context, turn: Turn): Promise<void> {
  const { startQueued } = await import('../../backup/start/index.js');
  startQueued(places, settings.backedUp, turn.auto ? ['--auto'] : []).on('error', () => undefined);
}

async function closingCheck(context: Context, notes: readonly DeployNote[]): Promise<string | undefined> {
  const last = notes.findLast(({ deploy }) => deploy);
  return last && (await import('../closing-check.js')).owedAfterDeploy(context, notes, last);
}

async function falseClaim({ event, places }: Context, since: number): Promise<string | undefined> {
  const failures = lastResults(places.home, event.conversation, since).filter(({ status }) => wentWrong(status));
  if (failures.length === 0) return undefined;
  const { claimsSuccess } = await import('../claims.js');
  const receipts = failures
    .filter(({ job }) => claimsSuccess(event.answer, job))
    .map(({ command, status, said }) => `\`waybill ${command}\` ended ${status}: ${said}`);
  if (receipts.length === 0) return undefined;
  return `Your answer claims success, but this turn's last ${receipts.join('\nAnd its last ')}\nPut it right, or tell the person what really happened. If your answer already does, leave it.`;
}
