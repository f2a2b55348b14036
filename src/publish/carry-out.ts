import { join } from 'node:path';
import type { PublishItem } from '../api/index.js';
import { digest, makeHomeFolder, type Outcome, type Run, toProblem } from '../core/index.js';
import { deliver } from '../delivery/index.js';
import { sharedLedger } from '../ledger/index.js';
import { registerGrade } from '../people/index.js';
import { writeAtomically } from '../system/index.js';
import type { Document } from './documents.js';
import { type Intent, type PublishStep, planPublish, summaryOf } from './plan.js';
import { editedAtTarget } from './problems.js';
import { addHolder, saveDocument } from './records.js';

/** Takes documents to their targets: readers are removed everywhere, then content goes up, then readers are added. */
export async function carryOut(run: Run, intent: Intent, replay?: object): Promise<Outcome<PublishItem>> {
  const notNarrowed = new Map<PublishStep, unknown>();
  const outcome = await deliver<PublishItem, PublishStep, void>(run, {
    action: 'publish',
    replay,
    plan: () => planPublish(run, intent),

    async prepare(steps) {
      await record(run, [...new Set(steps.map((step) => step.document))], steps);
      for (const step of steps.filter(({ standing }) => standing.extra.length > 0)) {
        await step.copy.narrow(step.standing).catch((error) => notNarrowed.set(step, error));
      }
    },

    async apply(step) {
      const { copy, standing, scope } = step;
      if (notNarrowed.has(step)) throw toProblem(notNarrowed.get(step));
      if (scope === 'readers') return;
      if (standing.content === 'edited' && !intent.force) throw editedAtTarget();
      saveEdit(run, step);
      if (standing.content !== 'current') await copy.write(standing);
      if (standing.lacking.length > 0) await copy.grant(standing);
    },

    async readBack({ copy, scope, item }) {
      const { url } = await copy.readBack(scope);
      return { status: 'done', confirmed: 'read_back', url, summary: summaryOf({ ...item, url }, scope) };
    },
  });

  // The same people named in another way change no target, but a later run without --viewers starts from it.
  if (!run.dryRun && outcome.items.every(({ status }) => status === 'unchanged' || status === 'done')) {
    const changed = new Set(outcome.items.filter(({ status }) => status === 'done').map(({ id }) => id));
    await record(
      run,
      intent.documents.filter(({ recordStale, edition }) => recordStale && !changed.has(edition.id)),
      [],
    );
  }
  return outcome;
}

/** Written before any target is touched, so that after a crash the next run knows where to look. */
async function record(run: Run, documents: readonly Document[], steps: readonly PublishStep[]): Promise<void> {
  if (documents.length === 0) return;
  await (await sharedLedger(run)).transaction(async (sql) => {
    for (const document of documents) {
      await registerGrade(sql, document.audience);
      await saveDocument(sql, document.record);
    }
    for (const { item } of steps) await addHolder(sql, item.id, item.target);
  });
}

function saveEdit(run: Run, { item, standing: { edit } }: PublishStep): void {
  if (!edit) return;
  const name = `${item.id}-${digest(edit.bytes).slice(0, 8)}.${edit.extension}`;
  const path = join(makeHomeFolder(run, 'backups', 'edits'), name);
  writeAtomically(path, edit.bytes, 0o600);
  run.warn(`The edited text of ${item.title} at ${item.target} is saved in ${path}`);
}
