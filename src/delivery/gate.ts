import { keyedDigest, type Run } from '../core/index.js';
import { localLedger } from '../ledger/index.js';
import { isApproved, type Replay, spendOrAsk } from './approvals.js';
import { waitsForPerson } from './problems.js';

/** A further action that follows from the first, and goes under the same approval. */
export type GateExtras = Pick<GateRequest, 'action' | 'digest' | 'summary'>;

export interface GateRequest {
  /** The name that `auto.pre_authorized` and `auto.gated` know it by. */
  action: string;
  /** Names the content and the targets, so that an approval fits nothing else. */
  digest: string;
  /** What the person is asked to approve. */
  summary: string;
  /** Gated in every unattended run, whatever the lists say. */
  alwaysGated?: boolean;
  along?: GateExtras;
  /** Reasons to ask a person even when the run is attended. */
  questions?: readonly string[];
  /** The library options that repeat this command, for `approve --run`. They are not kept if they hold a secret. */
  replay?: Replay['options'];
}

/** Returns if the action may go ahead, spending its approval if it needs one. Otherwise it throws `needs_approval`. */
export async function passGate(run: Run, request: GateRequest): Promise<void> {
  const questions = [...new Set(request.questions)];
  if (questions.length === 0 && !(await isGated(run, request))) return;

  const reason = questions.join('\n') || `This run is unattended, and ${run.command} needs a person's approval.`;
  const digest = keyedDigest(run, [request.action, request.digest, request.along?.digest].join('\n'));
  const ledger = await localLedger(run);
  if (run.dryRun) {
    if (!(await isApproved(ledger, digest))) run.warn(`Without --dry-run this would wait for approval. ${reason}`);
    return;
  }
  const waiting = await spendOrAsk(ledger, {
    digest,
    action: request.action,
    summary: run.secrets.text([request.summary, request.along?.summary ?? [], ...questions].flat().join('\n')),
    replay: request.replay && replayOf(run, request.replay),
  });
  if (waiting?.isNew && run.unattended)
    await (await import('./notify.js')).notifyWaiting(run, request.action, waiting.id);
  if (waiting) throw waitsForPerson(waiting.id, reason);
}

async function isGated(run: Run, { action, alwaysGated, along }: GateRequest): Promise<boolean> {
  if (!run.unattended) return false;
  if (alwaysGated) return true;
  const { pre_authorized, gated } = (await run.settings()).auto;
  return [action, along?.action ?? action].some((name) => !pre_authorized.includes(name) || gated?.includes(name));
}

/** The replay is as attended as the original, so it meets the same gate and only its own approval lets it by. */
function replayOf(run: Run, options: Replay['options']): Replay | undefined {
  const config = run.settingsNamed ? run.settingsFile : undefined;
  const own = { ...options, env: undefined, home: undefined, runId: undefined };
  const replay = { command: run.command, options: { ...own, cwd: run.cwd, config, auto: run.unattended } };
  return JSON.stringify(run.secrets.value(replay)) === JSON.stringify(replay) ? replay : undefined;
}
