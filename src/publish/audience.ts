import { nameKey, Problem, type Run, toList } from '../core/index.js';
import { sharedLedger } from '../ledger/index.js';
import { type Audience, directoryOf, resolveViewers } from '../people/index.js';
import { badFrontMatter, earlierViewers, viewersGone, viewersMissing } from './problems.js';
import type { DocumentRecord } from './records.js';
import type { Source } from './source.js';

const MOST_REMEMBERED = 100;

/** `--viewers`, else front matter that is new or has changed, else those that the document had. */
export async function chooseAudience(
  run: Run,
  source: Source,
  known: DocumentRecord | undefined,
  asked: Audience | undefined,
): Promise<{ audience: Audience; frontViewers: string | null }> {
  const front = frontNames(source);
  const frontKey = JSON.stringify((front ?? []).map(nameKey).sort());
  const history = historyOf(known);
  const lists = [...history.filter((key) => key !== frontKey), frontKey].slice(-MOST_REMEMBERED);
  const frontViewers = front || history.length > 0 ? `[${lists.join(',')}]` : null;
  if (asked) return { audience: asked, frontViewers };
  if (front?.length === 0) throw badFrontMatter(source.file, 'viewers', '[김민수, leads]');
  if (front && frontKey !== history.at(-1)) {
    const audience = await resolveViewers(run, front);
    if (known && history.includes(frontKey)) await refuseStaleCheckout(run, source, known, audience);
    return { audience, frontViewers };
  }
  if (!known || known.viewers === '[]') throw viewersMissing(source.file);
  return { audience: await keptAudience(run, source.file, known), frontViewers };
}

/** Each list that its front matter has had, as JSON, with the latest last. */
function historyOf(known: DocumentRecord | undefined): string[] {
  return JSON.parse(known?.front_viewers ?? '[]').map((names: string[]) => JSON.stringify(names));
}

/** An earlier list in another checkout may only be out of date, so it lets nobody back in. */
async function refuseStaleCheckout(
  run: Run,
  { file, path }: Source,
  known: DocumentRecord,
  { viewers }: Audience,
): Promise<void> {
  if (known.path === path && known.home === (await sharedLedger(run)).home) return;
  const present = (await keptAudience(run, file, known)).viewers;
  const returning = viewers.filter((person) => !present.includes(person)).map(({ email }) => email);
  if (returning.length > 0) throw earlierViewers(file, returning);
}

/** The viewers that it was given, as the settings stand now: with each grade's present members, and without those who left. */
export async function keptAudience(run: Run, file: string, { viewers }: DocumentRecord): Promise<Audience> {
  const directory = await directoryOf(run);
  const asked: string[] = JSON.parse(viewers);
  const staying = asked.filter((name) => !name.includes('@') || directory.withAddress(name));
  // When all have left, the owner alone remains: a refusal would leave it open to them.
  const owner = asked.length > 0 ? directory.owner : undefined;
  return resolveViewers(run, staying.length > 0 || owner ? staying : asked, owner).catch((error) => {
    throw error instanceof Problem && error.details.status === 'invalid' ? viewersGone(file, error) : error;
  });
}

/** Undefined without a `viewers:` key, and empty when it holds no names. */
function frontNames({ frontViewers }: Source): string[] | undefined {
  if (frontViewers === undefined) return undefined;
  const entries = [frontViewers].flat();
  return entries.every((entry) => typeof entry === 'string') ? toList(entries) : [];
}
