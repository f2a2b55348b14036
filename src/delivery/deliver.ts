import type { Item } from '../api/index.js';
import { digest, type Outcome, type Run, refuseAll } from '../core/index.js';
import { type Flagged, type Parcels, screen } from '../screen/index.js';
import { inWaves } from '../system/index.js';
import { type GateRequest, passGate } from './gate.js';
import { mayNotLeave } from './leak.js';

/** One change at one target. A command adds whatever its `apply` needs. */
export interface Step<Entry extends Item = Item> {
  /** What a dry run shows, and what the result starts from. Its status is `planned`. */
  item: Entry;
  /** Names this content at this target. An approval holds for exactly these. */
  digest: string;
  /** Why a person must decide on this step, even in a run that is attended. */
  question?: string;
  /** The step sends nothing out, and only brings the ledger up to date. */
  onlyRecords?: boolean;
}

export interface Plan<Entry extends Item, Change extends Step<Entry>> {
  steps: Change[];
  /** Targets that need no step: those that are up to date, and those that cannot be delivered to. */
  settled: Entry[];
  /** The exact bytes that the steps would send out. */
  outgoing: Parcels;
}

/** What a command supplies. Everything else on the way out of the machine is `deliver`. */
export interface Delivery<Entry extends Item, Change extends Step<Entry>, Applied>
  extends Pick<GateRequest, 'action' | 'alwaysGated' | 'along' | 'replay'> {
  /** How many steps may be under way at once. */
  concurrency?: number;
  /** In place of `concurrency`, where targets differ in it. It gives the items in the order of the steps. */
  pace?(steps: Change[], take: (step: Change) => Promise<Entry>): Promise<Entry[]>;
  /** Reads the ledger and the far side, and changes nothing that a user can see. */
  plan(): Promise<Plan<Entry, Change>>;
  /** Plans again without what the screen flagged. A delivery that cannot do so is refused whole. */
  holdBack?(flagged: Flagged[], plan: Plan<Entry, Change>): Promise<Omit<Plan<Entry, Change>, 'outgoing'>>;
  /** Whatever must hold at every target before any step is applied. If it throws, none is. */
  prepare?(steps: Change[]): Promise<void>;
  /** Records the step, then takes it. A `Problem` says how it ended; any other error leaves it `unknown`. */
  apply(step: Change): Promise<Applied>;
  /** Asks the far side what is there now, and gives the fields that settle the item. */
  readBack(step: Change, applied: Applied): Promise<Partial<Entry> & Pick<Item, 'status'>>;
}

/** The one path out of the machine: plan, screen, gate, apply, read back. */
export async function deliver<Entry extends Item, Change extends Step<Entry>, Applied>(
  run: Run,
  delivery: Delivery<Entry, Change, Applied>,
): Promise<Outcome<Entry>> {
  const plan = await delivery.plan();

  const flagged = await screen(run, plan.outgoing);
  if (!delivery.holdBack) refuseAll(flagged.map(mayNotLeave));
  const { steps, settled } = (await delivery.holdBack?.(flagged, plan)) ?? plan;
  const withoutApplying = (fields: Partial<Item>): Entry[] => [
    ...steps.map(({ item }) => ({ ...item, ...fields })),
    ...settled,
  ];

  const refused = settled.find((item) => item.status === 'invalid');
  if (refused) {
    const items = withoutApplying({ status: 'invalid', message: 'Not attempted, because another item is invalid.' });
    return { status: 'invalid', message: refused.message, next: refused.next, items };
  }
  if (steps.length === 0) return { items: settled };

  try {
    if (!steps.every((step) => step.onlyRecords))
      await passGate(run, {
        action: delivery.action,
        alwaysGated: delivery.alwaysGated,
        along: delivery.along,
        replay: delivery.replay,
        digest: digest(...steps.map((step) => step.digest).sort()),
        summary: steps.map(({ item }) => `${item.target}: ${item.summary}`).join('\n'),
        questions: steps.flatMap((step) => step.question ?? []),
      });
    if (run.dryRun) return { items: withoutApplying({}) };
    await delivery.prepare?.(steps);
  } catch (error) {
    return { items: withoutApplying(run.explain(error)) };
  }

  let done = 0;
  async function take(step: Change): Promise<Entry> {
    const planned = { ...step.item, summary: undefined };
    try {
      return { ...planned, ...(await delivery.readBack(step, await delivery.apply(step))) };
    } catch (error) {
      return { ...planned, ...run.explain(error, 'unknown') };
    } finally {
      run.progress({ label: run.command, done: ++done, total: steps.length });
    }
  }
  return {
    items: [...(await (delivery.pace?.(steps, take) ?? inWaves(steps, delivery.concurrency ?? 1, take))), ...settled],
  };
}
