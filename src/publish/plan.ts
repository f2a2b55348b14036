import type { PublishItem } from '../api/index.js';
import { digest, type Run } from '../core/index.js';
import type { Plan, Step } from '../delivery/index.js';
import { sharedLedger } from '../ledger/index.js';
import type { Parcel } from '../screen/index.js';
import type { Document } from './documents.js';
import { faultElsewhere } from './elsewhere.js';
import { journalOf } from './journal.js';
import { byTarget } from './pace.js';
import { editedAtTarget, leftBehind, staysBehind } from './problems.js';
import { findDocuments, freeId, type Publication, publicationsOf } from './records.js';
import type { Copy, Standing } from './target.js';
import { isBuiltIn, type Targets } from './targets/index.js';

export interface PublishStep extends Step<PublishItem> {
  document: Document;
  copy: Copy;
  standing: Standing;
  /** `readers` at a target that holds the document and was not asked for: it only loses readers. */
  scope: 'all' | 'readers';
  /** What the ledger should say of that target afterwards. */
  publication: Publication;
}

export interface Intent {
  documents: readonly Document[];
  targets: Targets;
  /** The names of the targets asked for. */
  to: readonly string[];
  force: boolean;
  notify?: boolean;
}

type Place = Pick<Publication, 'document' | 'target' | 'holder' | 'page' | 'state'>;

/** One document at one target that it is meant for or already at. */
interface Comparison {
  document: Document;
  item: PublishItem;
  held: Publication | undefined;
  /** A document that it links to is about to get an address there. */
  relinked?: boolean;
}

/** What comparing finds: a step to take, an item that needs none, or nothing to report. */
type Finding = { step?: PublishStep; settled?: PublishItem; toRecord?: Publication };

/** Text that Markdown turns into other text, in which a secret could hide from the screen. */
const DISGUISE = /\\[_.-]|&#|&lowbar;/;

/**
 * Compares each document with every target that it is meant for or already at. What is up to date is proved here, and
 * added to `proved` if the ledger does not say so yet.
 */
export async function planPublish(
  run: Run,
  intent: Intent,
  proved: Publication[],
): Promise<Plan<PublishItem, PublishStep>> {
  const ledger = await sharedLedger(run);

  async function newPlace(document: string, target: string): Promise<Place> {
    if (!(await isBuiltIn(run, target))) return { document, target, holder: '', page: document };
    // A page from before this home began to share may go by the id that this document has in the ledger.
    const taken = (await findDocuments(ledger, 'page', document)).some(({ id }) => id !== document);
    return { document, target, holder: ledger.home, page: taken ? await freeId(ledger, document) : document };
  }

  async function compare({ document, item, held, relinked }: Comparison): Promise<Finding> {
    const { edition } = document;
    const { target } = item;
    const scope = intent.to.includes(target) ? 'all' : 'readers';
    const place = held ?? (await newPlace(edition.id, target));
    const opened = await intent.targets.open(target);
    if (scope === 'all') await opened.admit?.(edition.viewers, document.content);
    const copy = opened.copyOf({ ...edition, id: place.page }, journalOf(ledger, place));
    const standing = await copy.inspect();
    if (relinked && standing.content === 'current') standing.content = 'outdated';
    if (standing.leftAt && !(intent.force && scope === 'all')) throw leftBehind(target, standing.leftAt);
    if (standing.leftAt) run.warn(staysBehind(item.title, standing.leftAt));
    const publication = publicationOf(item, document, place, scope === 'readers' ? held : undefined);
    if (standing.extra.length === 0) {
      if (scope === 'readers') return {};
      if (standing.content === 'edited' && !intent.force) throw editedAtTarget();
      if (standing.content === 'current' && standing.lacking.length === 0) {
        await copy.readBack(scope);
        const recorded =
          held?.confirmed_at &&
          (['digest', 'grade', 'readers'] as const).every((key) => held[key] === publication[key]);
        const found = { ...item, url: copy.url };
        return {
          settled: { ...found, status: 'unchanged', confirmed: 'read_back', summary: summaryOf(found, scope) },
          toRecord: recorded ? undefined : publication,
        };
      }
    }
    const planned = { ...item, url: copy.url, dropped: standing.extra, added: scope === 'all' ? standing.lacking : [] };
    const replaced = intent.force && scope === 'all' ? standing.edits?.[0] : undefined;
    const stepDigest = digest(
      target,
      scope,
      standing.content,
      replaced ? digest(replaced.bytes) : '',
      edition.id,
      edition.digest,
      edition.grade,
      String(intent.notify),
      ...item.viewers,
    );
    const summary = `${summaryOf(planned, scope)}${replaced ? "\nin place of someone's edit" : ''}`;
    return {
      step: { item: { ...planned, summary }, digest: stepDigest, document, copy, standing, scope, publication },
    };
  }

  function failure({ item }: Comparison, error: unknown): Finding {
    const explanation = run.explain(error, 'unknown');
    // A holder that was not asked for, and cannot be reached, must not keep the others from losing their readers.
    const status = explanation.status === 'invalid' && !intent.to.includes(item.target) ? 'failed' : explanation.status;
    return { settled: { ...item, ...explanation, status } };
  }

  const comparisons: Comparison[] = [];
  const faults: PublishItem[] = [];
  for (const document of intent.documents) {
    const { here, elsewhere } = await publicationsOf(ledger, document.edition.id);
    for (const copy of elsewhere) {
      const item = itemOf(document, copy.target);
      const fault = faultElsewhere(run, copy, item.viewers);
      if (fault) faults.push({ ...item, ...fault });
    }
    for (const target of new Set([...intent.to, ...here.map((held) => held.target)]))
      comparisons.push({ document, item: itemOf(document, target), held: here.find((held) => held.target === target) });
  }
  let done = 0;
  const findings = await byTarget(intent.targets, comparisons, async (comparison) => {
    const finding = await compare(comparison).catch((error) => failure(comparison, error));
    run.progress({ label: 'comparing', done: ++done, total: comparisons.length });
    return finding;
  });
  const leadsToNewAddress = linkingTo(findings.flatMap(({ step }) => step ?? []));
  const stale = comparisons
    .map((comparison, index) => ({ ...comparison, index, relinked: true }))
    .filter(({ document, item, index }) => isCurrent(findings[index]) && leadsToNewAddress(document, item.target));
  await byTarget(intent.targets, stale, async (comparison) => {
    findings[comparison.index] = await compare(comparison).catch((error) => failure(comparison, error));
  });
  for (const { toRecord } of findings) if (toRecord) proved.push(toRecord);
  const steps = findings.flatMap(({ step }) => step ?? []);
  const settled = [...faults, ...findings.flatMap((finding) => finding.settled ?? [])];
  const leaving = steps.filter(({ scope }) => scope === 'all').map((step) => step.document);
  return { steps, settled, outgoing: parcelsOf(new Set(leaving)) };
}

function isCurrent({ step, settled }: Finding = {}): boolean {
  return settled?.status === 'unchanged' || step?.standing.content === 'current';
}

/** Tells whether a document links to one that these steps may give an address, at a target that writes addresses into pages. */
function linkingTo(steps: readonly PublishStep[]): (document: Document, target: string) => boolean {
  const keys = new Set(
    steps
      .filter(
        ({ copy, scope, standing }) =>
          copy.reserve && scope === 'all' && (standing.content === 'missing' || standing.mayMove),
      )
      .flatMap(({ document, item }) => document.content.keys.map((key) => `${item.target} ${key}`)),
  );
  return ({ content }, target) => content.links.some((link) => link.keys.some((key) => keys.has(`${target} ${key}`)));
}

export function summaryOf({ title, grade, viewers, dropped, url }: PublishItem, scope: PublishStep['scope']): string {
  const what =
    scope === 'all' ? `${title}, for ${viewers.join(', ')} (grade ${grade})` : `${title}, text left as it was`;
  return [what, dropped.length > 0 && `no longer for ${dropped.join(', ')}`, url].filter(Boolean).join('\n');
}

function itemOf({ edition: { id, grade, viewers }, content: { title }, path }: Document, target: string): PublishItem {
  const addresses = viewers.map((person) => person.email);
  return { target, status: 'planned', id, path, title, grade, viewers: addresses, added: [], dropped: [] };
}

/** A target that is `leftAsItWas` keeps its text and stamp, and those of its readers who are still viewers. */
function publicationOf(
  { id, target, title, grade, viewers }: PublishItem,
  { edition }: Document,
  { holder, page }: Place,
  leftAsItWas: Publication | undefined,
): Publication {
  if (!leftAsItWas)
    return {
      document: id,
      target,
      holder,
      page,
      title,
      digest: edition.digest,
      grade,
      readers: JSON.stringify(viewers),
    };
  const earlier: string[] = JSON.parse(leftAsItWas.readers);
  return { ...leftAsItWas, readers: JSON.stringify(earlier.filter((email) => viewers.includes(email))) };
}

function* parcelsOf(documents: Iterable<Document>): Iterable<Parcel> {
  const screened = new Set<string>();
  for (const { file, content, onItsLines } of documents) {
    yield { name: file, content: onItsLines };
    if (DISGUISE.test(onItsLines)) yield { name: `${file}, as it is shown`, content: content.text };
    if (!onItsLines.includes(content.title)) yield { name: `the title of ${file}`, content: content.title };
    for (const image of content.attachments) {
      if (!screened.has(image.digest)) yield { name: image.reference, content: image.bytes };
      screened.add(image.digest);
    }
  }
}
