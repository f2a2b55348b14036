import type { PublishDocOptions, PublishItem, Receipt } from '../api/index.js';
import { runCommand, toList } from '../core/index.js';
import { withLock } from '../system/index.js';
import { carryOut } from './carry-out.js';
import { readDocuments } from './documents.js';
import { blankOption } from './problems.js';
import { targetsOf } from './targets/index.js';

const LOCK_WAIT_MS = 120_000;

/** Publishes Markdown files so that exactly their viewers can read them, and proves it. */
export function publishDoc(options: PublishDocOptions): Promise<Receipt<PublishItem>> {
  return runCommand('publish doc', options, async (run) => {
    const targets = await targetsOf(run);
    const to = [...new Set(toList(options.to ?? (await run.settings()).publish.to).map(targets.nameOf))];
    if (to.length === 0) throw blankOption(options.to === undefined ? 'publish.to' : '--to');

    // Two runs at once could each leave their own readers on the other's text.
    const outcome = await withLock(run, 'publishing', LOCK_WAIT_MS, async () => {
      const documents = await readDocuments(run, options);
      return carryOut(run, { documents, targets, to, force: Boolean(options.force) }, options);
    });
    if (!outcome.items.every(({ status }) => status === 'done' || status === 'unchanged')) return outcome;
    const obstacles = (await Promise.all(to.map(targets.open))).flatMap((target) => target.obstacles ?? []);
    return { ...outcome, next: obstacles.join('\n') || undefined };
  });
}
