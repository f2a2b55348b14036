import type { RecallItem, RecallOptions, Receipt } from '../../api/index.js';
import { count, type Outcome, type Run, resolvePath, runCommand } from '../../core/index.js';
import { tryLock } from '../../system/index.js';
import type { Index } from './index-file.js';
import { openIndex } from './open.js';
import { acceptWithoutTest, nothingAsked, notSaved } from './problems.js';
import { search } from './search.js';

const MOST_WARNINGS = 10;
const INDEXER_WAIT_MS = 60_000;

export function recall(options: RecallOptions): Promise<Receipt<RecallItem>> {
  return runCommand('recall', options, async (run): Promise<Outcome<RecallItem>> => {
    const prompt = [options.words ?? []].flat().join(' ').trim();
    if ([prompt, options.test, options.index].filter(Boolean).length !== 1) throw nothingAsked();
    if (options.accept && !options.test) throw acceptWithoutTest();
    if (options.index) return reindex(run);
    const { index, gaps, unsaved } = await openIndex(run);
    warnOf(run, gaps);
    if (unsaved) run.warn(`The index cannot be saved, so each search reads the notes again: ${unsaved}`);
    if (!options.test) return lookUp(index, prompt);
    const { measure } = await import('./measure.js');
    return measure(run, index, resolvePath(run.cwd, options.test, run.env), Boolean(options.accept));
  });
}

function lookUp(index: Index, prompt: string): Outcome<RecallItem> {
  const items = search(index, { prompt, weak: true }).lines.map(
    ({ path, line, text, score, strong }): RecallItem => ({
      status: 'done',
      target: `${path}:${line}`,
      summary: strong ? text : `(weak) ${text}`,
      path,
      line,
      text,
      score: Number(score.toFixed(2)),
      weak: !strong,
    }),
  );
  return { items, message: items.length > 0 ? undefined : `Nothing matches in ${count(index.noteCount, 'note')}.` };
}

async function reindex(run: Run): Promise<Outcome<RecallItem>> {
  // The lock only saves work: indexers that race each write a sound index.
  const lock = run.dryRun ? undefined : await tryLock(run, 'the recall index', INDEXER_WAIT_MS).catch(() => undefined);
  run.onEnd(() => lock?.release());
  const { index, current, gaps, unsaved } = await openIndex(run);
  if (unsaved) throw notSaved(unsaved);
  warnOf(run, gaps);
  const status = current ? 'unchanged' : run.dryRun ? 'planned' : 'done';
  return { items: [{ status, summary: `the index of ${count(index.noteCount, 'note')}` }] };
}

function warnOf(run: Run, gaps: readonly string[]): void {
  for (const gap of gaps.slice(0, MOST_WARNINGS)) run.warn(gap);
  if (gaps.length > MOST_WARNINGS) run.warn(`${gaps.length - MOST_WARNINGS} more are not searched.`);
}
