import type { Item, Progress, Receipt, WriteOptions } from '../api/index.js';
import { findPlaces, isOn, type Places } from './home.js';
import { invalid, type Problem, type ProblemStatus, toProblem } from './problem.js';
import { newTag } from './random.js';
import { conclude, type Outcome } from './receipt.js';
import { Redactor } from './redact.js';
import { loadSettings, type Settings } from './settings/load.js';

/** One attempt at one command: what every step needs, opened on first use and closed at the end. */
export interface Run extends Places {
  readonly id: string;
  readonly command: string;
  readonly dryRun: boolean;
  /** It changes no store, so a home that is read-only or full does not stop it. Every dry run is such a one. */
  readonly onlyReads: boolean;
  readonly unattended: boolean;
  readonly secrets: Redactor;
  settings(): Promise<Settings>;
  warn(warning: string): void;
  progress(progress: Progress): void;
  /** Words an error as the fields of an item, and keeps its stack for `WAYBILL_DEBUG`. */
  explain(error: unknown, status?: ProblemStatus): ReturnType<Problem['explain']>;
  /** Calls `open` once in this run, however many steps ask for its result. */
  once<Resource>(open: (run: Run) => Resource): Resource;
  onEnd(close: () => void | Promise<void>): void;
}

type Options = WriteOptions & Partial<Pick<Run, 'onlyReads'>>;

interface Collected {
  secrets: Redactor;
  warnings: Set<string>;
  stacks: string[];
  closers: (() => void | Promise<void>)[];
}

/** Runs a command's work and turns however it ends into a redacted receipt. It never throws. */
export async function runCommand<Entry extends Item>(
  command: string,
  options: Options,
  work: (run: Run) => Promise<Outcome<NoInfer<Entry>>>,
): Promise<Receipt<Entry>> {
  const id = options.runId ?? newTag(8);
  const collected: Collected = { secrets: new Redactor(), warnings: new Set(), stacks: [], closers: [] };
  let outcome: Outcome<Entry>;
  try {
    outcome = await work(startRun(id, command, options, collected));
  } catch (error) {
    const { approval, ...stop } = explain(error, 'failed', collected);
    outcome = { ...stop, items: approval ? [{ ...stop, approval } as Entry] : [] };
  }
  for (const close of collected.closers.reverse()) {
    try {
      await close();
    } catch (error) {
      collected.warnings.add(`Cleaning up failed: ${toProblem(error).message}`);
    }
  }
  const { status, items, ...explanation } = conclude(outcome);
  const stack = isOn((options.env ?? process.env).WAYBILL_DEBUG) ? collected.stacks.join('\n') : '';
  const warnings = [...collected.warnings];
  return collected.secrets.value({
    run_id: id,
    command,
    status,
    items,
    warnings,
    ...explanation,
    stack: stack || undefined,
  });
}

function startRun(id: string, command: string, options: Options, collected: Collected): Run {
  // A message's text is for the screen, which knows what a person has cleared.
  for (const typed of Object.values({ ...options, text: undefined }).flat())
    if (typeof typed === 'string') collected.secrets.addTokensIn(typed);
  if (!/^[\w][\w.:-]{0,127}$/.test(id) || collected.secrets.text(id) !== id) {
    throw invalid('That run id cannot be used.', 'Give --run-id up to 128 letters, digits and . _ : -, and no secret.');
  }
  const places = findPlaces(options);
  const opened = new Map<unknown, unknown>();
  const run: Run = {
    ...places,
    id,
    command,
    dryRun: Boolean(options.dryRun),
    onlyReads: Boolean(options.dryRun || options.onlyReads),
    unattended: Boolean(options.auto) || isOn(places.env.WAYBILL_AUTO),
    secrets: collected.secrets,
    settings: () => run.once(loadSettings),
    warn: (warning) => void collected.warnings.add(warning),
    progress: (progress) => options.onProgress?.(progress),
    explain: (error, status = 'failed') => explain(error, status, collected),
    onEnd: (close) => void collected.closers.push(close),
    once<Resource>(open: (run: Run) => Resource): Resource {
      if (!opened.has(open)) opened.set(open, open(run));
      return opened.get(open) as Resource;
    },
  };
  return run;
}

function explain(error: unknown, status: ProblemStatus, { stacks }: Collected): ReturnType<Problem['explain']> {
  const problem = toProblem(error, status);
  stacks.push((problem.cause instanceof Error ? problem.cause : problem).stack ?? '');
  return problem.explain();
}
