import type { PublishDocOptions } from '../api/index.js';
import { digest, nameKey, Problem, type Run, refuseAll, toList } from '../core/index.js';
import { sharedLedger } from '../ledger/index.js';
import { type Audience, resolveViewers } from '../people/index.js';
import { identitiesOf } from './identity.js';
import {
  badFrontMatter,
  blankOption,
  needsOneFile,
  noFiles,
  sameDocument,
  viewersGone,
  viewersMissing,
} from './problems.js';
import { type DocumentRecord, findDocument } from './records.js';
import { readSource, type Source } from './source.js';
import type { Edition } from './target.js';

/** A file, matched to what the ledger knows of it and to its viewers. */
export interface Document {
  file: string;
  edition: Edition;
  audience: Audience;
  /** What the ledger should say after this run. */
  record: DocumentRecord;
  /** Whether it now says otherwise, about anything that decides a later run's viewers or identity. */
  recordStale: boolean;
}

/** Reads every file, and reports all that is wrong with them at once. */
export async function readDocuments(run: Run, options: PublishDocOptions): Promise<Document[]> {
  const files = [options.files ?? []].flat();
  if (files.length === 0) throw noFiles();
  for (const flag of ['title', 'id'] as const) {
    if (options[flag]?.trim() === '') throw blankOption(`--${flag}`);
    if (options[flag] && files.length > 1) throw needsOneFile(`--${flag}`);
  }
  const asked = options.viewers === undefined ? undefined : await resolveViewers(run, toList(options.viewers));

  const documents = new Map<string, Document>();
  const faults: Problem[] = [];
  for (const [done, file] of files.entries()) {
    run.progress({ label: 'reading', done, total: files.length });
    try {
      const document = await toDocument(run, await readSource(run, file, options.title), options.id, asked);
      const twin = documents.get(document.edition.id);
      if (twin && twin.record.path !== document.record.path) throw sameDocument(twin.file, file);
      documents.set(document.edition.id, document);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      faults.push(error);
    }
  }
  refuseAll(faults);
  return [...documents.values()];
}

async function toDocument(
  run: Run,
  source: Source,
  givenId: string | undefined,
  asked: Audience | undefined,
): Promise<Document> {
  const { file, path, content } = source;
  const ledger = await sharedLedger(run);
  const name = givenId && nameKey(givenId);
  const identities = await identitiesOf(run, path, name);
  // `--id` also takes the id from an earlier receipt, which is how a moved file keeps its page.
  const byReceipt = name ? await findDocument(ledger, 'id', name) : undefined;
  let known = byReceipt;
  for (const identity of identities) known ??= await findDocument(ledger, 'identity', identity);
  const other = known ? undefined : await findDocument(ledger, 'path', path);
  if (other)
    run.warn(
      `${file} was also published as ${other.id}, which keeps its own viewers. To change that one, add --id ${other.id}`,
    );

  const front = frontNames(source);
  const frontKey = front?.length ? JSON.stringify(front.map(nameKey).sort()) : null;
  let audience = asked;
  if (!audience && front?.length === 0) throw badFrontMatter(file, 'viewers', '[김민수, leads]');
  if (!audience && front && frontKey !== known?.front_viewers) audience = await resolveViewers(run, front);
  if (!audience && known) audience = await keptViewers(run, file, known);
  if (!audience) throw viewersMissing(file);

  const { grade, viewers } = audience;
  const identity = byReceipt?.identity ?? identities[0];
  const id = known?.id ?? digest(identity).slice(0, 16);
  const record = {
    id,
    identity,
    path,
    title: content.title,
    grade,
    viewers: JSON.stringify(audience.asked),
    front_viewers: frontKey,
  };
  const recordStale = (['identity', 'viewers', 'front_viewers'] as const).some((key) => known?.[key] !== record[key]);
  return { file, edition: { ...content, id, grade, viewers }, audience, record, recordStale };
}

function keptViewers(run: Run, file: string, known: DocumentRecord): Promise<Audience> {
  return resolveViewers(run, JSON.parse(known.viewers)).catch((error) => {
    throw error instanceof Problem && error.details.status === 'invalid' ? viewersGone(file, error) : error;
  });
}

/** Undefined without a `viewers:` key, and empty when it holds no names. */
function frontNames({ frontViewers }: Source): string[] | undefined {
  if (frontViewers === undefined) return undefined;
  const entries = [frontViewers].flat();
  return entries.every((entry) => typeof entry === 'string') ? toList(entries) : [];
}
