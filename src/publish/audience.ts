import { nameKey, Problem, type Run, toList } from '../core/index.js';
import { type Audience, directoryOf, resolveViewers } from '../people/index.js';
import { badFrontMatter, viewersGone, viewersMissing } from './problems.js';
import type { DocumentRecord } from './records.js';
import type { Source } from './source.js';

/** `--viewers`, else front matter that is new or has changed, else those that the document had. */
export async function chooseAudience(
  run: Run,
  source: Source,
  known: DocumentRecord | undefined,
  asked: Audience | undefined,
): Promise<{ audience: Audience; frontKey: string | null }> {
  const front = frontNames(source);
  const frontKey = front?.length ? JSON.stringify(front.map(nameKey).sort()) : null;
  if (asked) return { audience: asked, frontKey };
  if (front?.length === 0) throw badFrontMatter(source.file, 'viewers', '[김민수, leads]');
  if (front && frontKey !== known?.front_viewers) return { audience: await resolveViewers(run, front), frontKey };
  if (!known || known.viewers === '[]') throw viewersMissing(source.file);
  return { audience: await keptAudience(run, source.file, known), frontKey };
}

/** The viewers that it was given, as the settings stand now: with each grade's present members, and without those who left. */
export async function keptAudience(run: Run, file: string, { viewers }: DocumentRecord): Promise<Audience> {
  const directory = await directoryOf(run);
  const asked: string[] = JSON.parse(viewers);
  const staying = asked.filter((name) => !name.includes('@') || directory.withAddress(name));
  return resolveViewers(run, staying.length > 0 ? staying : asked).catch((error) => {
    throw error instanceof Problem && error.details.status === 'invalid' ? viewersGone(file, error) : error;
  });
}

/** Undefined without a `viewers:` key, and empty when it holds no names. */
function frontNames({ frontViewers }: Source): string[] | undefined {
  if (frontViewers === undefined) return undefined;
  const entries = [frontViewers].flat();
  return entries.every((entry) => typeof entry === 'string') ? toList(entries) : [];
}
