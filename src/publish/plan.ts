import type { PublishItem } from '../api/index.js';
import { digest, type Run } from '../core/index.js';
import type { Plan, Step } from '../delivery/index.js';
import { sharedLedger } from '../ledger/index.js';
import type { Parcel } from '../screen/index.js';
import type { Document } from './documents.js';
import { editedAtTarget } from './problems.js';
import { holdersOf, journalOf } from './records.js';
import type { Copy, Standing } from './target.js';
import type { Targets } from './targets/index.js';

export interface PublishStep extends Step<PublishItem> {
  document: Document;
  copy: Copy;
  standing: Standing;
  /** `readers` at a target that holds the document and was not asked for: it only loses readers. */
  scope: 'all' | 'readers';
}

export interface Intent {
  documents: readonly Document[];
  targets: Targets;
  /** The names of the targets asked for. */
  to: readonly string[];
  force: boolean;
}

/** Compares each document with every target that it is meant for or already at. What is up to date is proved here. */
export async function planPublish(
  run: Run,
  { documents, targets, to, force }: Intent,
): Promise<Plan<PublishItem, PublishStep>> {
  const ledger = await sharedLedger(run);
  const steps: PublishStep[] = [];
  const settled: PublishItem[] = [];
  for (const [done, document] of documents.entries()) {
    run.progress({ label: 'comparing', done, total: documents.length });
    const { edition } = document;
    const holders = await holdersOf(ledger, edition.id);
    for (const target of new Set([...to, ...holders.keys()])) {
      const item = itemOf(document, target);
      try {
        const copy = (await targets.open(target)).copyOf(
          edition,
          journalOf(ledger, edition.id, target, holders.get(target)),
        );
        const standing = await copy.inspect();
        const scope = to.includes(target) ? 'all' : 'readers';
        if (standing.extra.length === 0) {
          if (scope === 'readers') continue;
          if (standing.content === 'edited' && !force) throw editedAtTarget();
          if (standing.content === 'current' && standing.lacking.length === 0) {
            const proved = { ...item, ...(await copy.readBack(scope)) };
            settled.push({ ...proved, status: 'unchanged', confirmed: 'read_back', summary: summaryOf(proved, scope) });
            continue;
          }
        }
        const planned = {
          ...item,
          url: standing.url,
          dropped: standing.extra,
          added: scope === 'all' ? standing.lacking : [],
        };
        steps.push({
          item: { ...planned, summary: summaryOf(planned, scope) },
          digest: digest(target, scope, standing.content, edition.id, edition.digest, edition.grade, ...item.viewers),
          document,
          copy,
          standing,
          scope,
        });
      } catch (error) {
        settled.push({ ...item, ...run.explain(error, 'unknown') });
      }
    }
  }
  const leaving = steps.filter(({ scope }) => scope === 'all').map((step) => step.document);
  return { steps, settled, outgoing: parcelsOf(new Set(leaving)) };
}

export function summaryOf({ title, grade, viewers, dropped, url }: PublishItem, scope: PublishStep['scope']): string {
  const what =
    scope === 'all' ? `${title}, for ${viewers.join(', ')} (grade ${grade})` : `${title}, text left as it was`;
  return [what, dropped.length > 0 && `no longer for ${dropped.join(', ')}`, url].filter(Boolean).join('\n');
}

function itemOf({ edition: { id, title, grade, viewers }, record }: Document, target: string): PublishItem {
  const addresses = viewers.map((person) => person.email);
  return { target, status: 'planned', id, path: record.path, title, grade, viewers: addresses, added: [], dropped: [] };
}

function* parcelsOf(documents: Iterable<Document>): Iterable<Parcel> {
  const screened = new Set<string>();
  for (const { file, edition } of documents) {
    yield { name: file, content: edition.markdown };
    if (!edition.markdown.includes(edition.title)) yield { name: `the title of ${file}`, content: edition.title };
    for (const image of edition.attachments) {
      if (!screened.has(image.digest)) yield { name: image.reference, content: image.bytes };
      screened.add(image.digest);
    }
  }
}
