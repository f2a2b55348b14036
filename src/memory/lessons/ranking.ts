import { type Places, runCommand } from '../../core/index.js';
import { settle, statOf, writeAtomically } from '../../system/index.js';
import { byRepeats } from './files/index.js';
import { shortened, withoutSecrets } from './items.js';
import { readLesson } from './store.js';

/** A file, the stamp that it had when read, its count and its last day. The count of a broken one is 0. */
export type Rank = [file: string, stamp: number, count?: number, last?: string];

export interface Ranking {
  ranks: Rank[];
  /** The three most repeated, a line each. */
  lines: string;
}

/** Reads the files that have no count yet, and then the three at the top. */
export async function rank(places: Places, folder: string, known: readonly Rank[]): Promise<Ranking> {
  const ranks: Rank[] = [];
  for (const entry of known) {
    const [file, stamp, count] = entry;
    if (count === undefined) settle(statOf(`${folder}/${file}`));
    const lesson = count === undefined ? await readLesson(folder, file).catch(() => undefined) : undefined;
    ranks.push(count === undefined ? [file, stamp, lesson?.count ?? 0, lesson?.last ?? ''] : entry);
  }
  const ranked = ranks.flatMap(([file, , count, last]) => (count ? { file, count, last } : [])).sort(byRepeats);
  const { home, cwd, env } = places;
  const { items, status, message } = await runCommand('hook', { home, cwd, env }, async (run) => {
    const top = await Promise.all(ranked.slice(0, 3).map(({ file }) => readLesson(folder, file)));
    return {
      items: (await withoutSecrets(run, top)).map(({ id, count, symptom, fix }) => ({
        status: 'done' as const,
        summary: `Lesson ${shortened(id, 100)} (${count === 1 ? 'once' : `${count} times`}): ${shortened(symptom, 160)}${fix && ` → ${shortened(fix, 240)}`}`,
      })),
    };
  });
  if (status !== 'done') throw new Error(message);
  return { ranks, lines: items.map(({ summary }) => summary).join('\n') };
}

export function keep(cacheFile: string, content: string): void {
  try {
    writeAtomically(cacheFile, content, 0o600);
  } catch {
    // In a home that cannot be written the lessons are still told, only more slowly.
  }
}
