import type { PublicationItem, PublishRemoveOptions, Receipt } from '../api/index.js';
import { digest, type Run, runCommand, toList } from '../core/index.js';
import { type Delivery, deliver, type Step } from '../delivery/index.js';
import { keepHistory, sharedLedger } from '../ledger/index.js';
import { oneAtATime, saveEdit } from './carry-out.js';
import { type Holding, holdingsOf } from './holdings.js';
import { lookUpAll } from './look-up.js';
import { nothingNamed, stillThere } from './problems.js';
import { forgetPublication } from './records.js';
import type { Copy, Standing } from './target.js';
import { paceOf, targetsOf } from './targets/index.js';

interface Removal extends Step<PublicationItem> {
  holding: Holding;
  copy: Copy;
  standing: Standing;
}

/** Takes documents down: first their readers, then the document itself. The source files are not touched. */
export function publishRemove(options: PublishRemoveOptions): Promise<Receipt<PublicationItem>> {
  return runCommand('publish remove', options, (run) =>
    oneAtATime(run, async () => {
      const names = [options.documents ?? []].flat();
      if (names.length === 0) throw nothingNamed();
      const from = toList(options.to).map((await targetsOf(run)).nameOf);
      const all = await holdingsOf(run, await lookUpAll(run, names));
      const holdings = all.filter(({ publication }) => from.length === 0 || from.includes(publication.target));
      if (holdings.length === 0) return { status: 'unchanged', items: [], message: 'It is already taken down.' };
      const concurrency = await paceOf(await targetsOf(run), [...new Set(holdings.map(({ item }) => item.target))]);
      const outcome = await deliver(run, { ...removal(run, holdings), concurrency, replay: options });
      await keepHistory(
        run,
        outcome.items.filter(({ status }) => status !== 'needs_approval'),
      );
      return outcome;
    }),
  );
}

function removal(run: Run, holdings: readonly Holding[]): Delivery<PublicationItem, Removal, void> {
  return {
    action: 'publish',

    async plan() {
      const steps: Removal[] = [];
      const settled: PublicationItem[] = [];
      for (const holding of holdings) {
        const { item } = holding;
        try {
          const copy = await holding.open({ grade: item.grade, viewers: [] });
          const planned: PublicationItem = {
            ...item,
            status: 'planned',
            url: copy.url,
            summary: `take down ${item.title}`,
          };
          steps.push({
            item: planned,
            digest: digest('remove', item.id, item.target, holding.publication.digest),
            holding,
            copy,
            standing: await copy.inspect(),
          });
        } catch (error) {
          settled.push({ ...item, ...run.explain(error, 'unknown') });
        }
      }
      return { steps, settled, outgoing: [] };
    },

    async apply({ item, copy, standing }) {
      if (standing.extra.length > 0) await copy.narrow(standing);
      saveEdit(run, item, standing);
      await copy.remove();
    },

    async readBack({ item, holding }) {
      const copy = await holding.open({ grade: item.grade, viewers: [] });
      const { content, extra } = await copy.inspect();
      if (content !== 'missing' || extra.length > 0) throw stillThere();
      await copy.readBack('readers');
      await (await sharedLedger(run)).transaction((sql) => forgetPublication(sql, holding.publication));
      return { status: 'done', confirmed: 'read_back', summary: `took down ${item.title}` };
    },
  };
}
