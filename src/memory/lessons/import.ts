import type { LessonImportOptions, LessonItem } from '../../api/index.js';
import { type Outcome, type Run, realPath, resolvePath } from '../../core/index.js';
import { screen } from '../../screen/index.js';
import { backupAdvice } from './coverage.js';
import { changeLesson, hasFix } from './edit.js';
import { itemOf } from './items.js';
import { symptomKey } from './lesson.js';
import { holdsSecret, nothingToImport, ownFolder } from './problems.js';
import { type Found, lessonsAt } from './sources.js';
import { type Kept, lessonsFolder, lessonWriter, readLessons, warnOfBroken, withFolder } from './store.js';

export async function bringIn(run: Run, options: LessonImportOptions): Promise<Outcome<LessonItem>> {
  const folder = await lessonsFolder(run);
  const source = resolvePath(run.cwd, options.source, run.env);
  if (`${realPath(source)}/`.startsWith(`${realPath(folder)}/`)) throw ownFolder(source);
  const entries = await lessonsAt(run, source, folder);
  if (entries.length === 0) throw nothingToImport(source);

  const readable = entries.filter((entry) => 'lesson' in entry);
  const flagged = await screen(
    run,
    readable.map(({ origin, text }) => ({ name: origin, content: text })),
  );
  const withSecret = new Set(flagged.map(({ name }) => name));
  const refused = [
    ...entries.filter((entry) => 'error' in entry).map(({ error }) => error),
    ...flagged.map(holdsSecret),
  ];
  const sound = readable.filter(({ origin }) => !withSecret.has(origin));
  for (const { origin, lesson } of sound)
    if (lesson.hasUnreadCount) run.warn(`The count in ${origin} is not a number, so it is taken as 1.`);
  const items: LessonItem[] = refused.map((error) => run.explain(error));
  if (sound.length === 0) return { items };
  const taken = await withFolder(run, folder, () => takeIn(run, folder, sound));
  items.push(...taken);
  return { items, next: items.some(({ message }) => message) ? undefined : await backupAdvice(run, folder) };
}

/** A symptom that is already here keeps the higher count and gains a fix that it lacks, so a rerun changes nothing. */
async function takeIn(run: Run, folder: string, found: readonly Found[]): Promise<LessonItem[]> {
  const { lessons, broken } = await readLessons(folder);
  warnOfBroken(run, broken);
  const bySymptom = new Map(lessons.map((lesson) => [symptomKey(lesson.symptom), lesson]));
  const write = lessonWriter(run, folder);
  const items = new Map<string, LessonItem>();
  const done = run.dryRun ? 'planned' : 'done';

  for (const [index, { origin, name, lesson, text }] of found.entries()) {
    run.progress({ label: 'importing', done: index, total: found.length });
    const key = symptomKey(lesson.symptom);
    const known = bySymptom.get(key);
    try {
      const kept = known ? await merged(run, known, lesson) : write(name, lesson, text);
      bySymptom.set(key, kept);
      const status = kept === known ? (items.get(key)?.status ?? 'unchanged') : done;
      // The source's text is shown, since only that was screened.
      items.set(key, itemOf({ ...kept, symptom: lesson.symptom, fix: lesson.fix }, status));
    } catch (error) {
      items.set(`\0${origin}`, { target: origin, ...run.explain(error) });
    }
  }
  return [...items.values()];
}

async function merged(run: Run, known: Kept, { count, last, fix }: Found['lesson']): Promise<Kept> {
  const change = {
    ...(count > known.count && { count, last: (last ?? '') > (known.last ?? '') ? last : undefined }),
    ...(!hasFix(known, fix) && { fix }),
  };
  return Object.keys(change).length > 0 ? changeLesson(run, known, change) : known;
}
