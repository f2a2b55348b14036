import type { PublishDocOptions, PublishItem, Receipt } from '../api/index.js';
import { runCommand, toList } from '../core/index.js';
import { carryOut, oneAtATime } from './carry-out.js';
import { readDocuments } from './documents.js';
import { blankOption } from './problems.js';
import { targetsOf } from './targets/index.js';

/** Publishes Markdown files so that exactly their viewers can read them, and proves it. */
export function publishDoc(options: PublishDocOptions): Promise<Receipt<PublishItem>> {
  return runCommand('publish doc', options, async (run) => {
    const targets = await targetsOf(run);
    const to = [...new Set(toList(options.to ?? (await run.settings()).publish.to).map(targets.nameOf))];
    if (to.length === 0) throw blankOption(options.to === undefined ? 'publish.to' : '--to');

    return oneAtATime(run, async () => {
      const documents = await readDocuments(run, options);
      const announcement =
        options.announce === undefined
          ? undefined
          : await (await import('./announce.js')).planAnnouncement(run, options.announce, documents);
      const intent = { documents, targets, to, force: Boolean(options.force), notify: Boolean(options.notify) };
      const outcome = await carryOut(run, intent, { replay: options, along: announcement?.covered });
      if (announcement && !outcome.items.some(({ status }) => status === 'invalid' || status === 'needs_approval')) {
        const approved = outcome.items.some(({ status }) => status === 'done' || status === 'planned');
        // In the order of `to`, whichever target had work to do: another link would be a second announcement.
        const pages = to.flatMap((name) => outcome.items.filter(({ target }) => target === name));
        const faults = outcome.items.filter(
          ({ target, status }) => !to.includes(target) && status !== 'done' && status !== 'planned',
        );
        outcome.items.push(...(await announcement.make([...pages, ...faults], approved, options)));
      }
      if (!outcome.items.every(({ status }) => status === 'done' || status === 'unchanged')) return outcome;
      const viewers = [...new Set(documents.flatMap(({ edition }) => edition.viewers))];
      const obstacles = await Promise.all(
        to.map(async (name) => (await targets.open(name)).obstacles?.(viewers) ?? []),
      );
      return { ...outcome, next: obstacles.flat().join('\n') || undefined };
    });
  });
}
