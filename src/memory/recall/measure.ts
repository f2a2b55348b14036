import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RecallItem } from '../../api/index.js';
import { count, digest, MIB, makeHomeFolder, type Outcome, type Run, readText, realPath } from '../../core/index.js';
import { writeAtomically } from '../../system/index.js';
import type { Index } from './index-file.js';
import { type Pair, readPairs } from './pairs.js';
import { dropped, unreadableRecord } from './problems.js';
import { search } from './search.js';

const [MISSED, FOUND, INJECTED] = [0, 1, 2];
/** How each pair fared, by its digest. */
type Grades = Record<string, number>;
type Graded = Pair & { id: string; grade: number };

/** Measures recall on a file of pairs. A run that fails leaves the record alone, so running it again fails again. */
export async function measure(run: Run, index: Index, file: string, accept: boolean): Promise<Outcome<RecallItem>> {
  const pairs = (await readPairs(run, file)).map((pair): Graded => {
    const right = search(index, { prompt: pair.prompt, weak: true }).lines.find(({ path }) => pair.fits(path));
    const grade = right ? (right.strong ? INJECTED : FOUND) : MISSED;
    return { ...pair, id: digest(pair.prompt, pair.note).slice(0, 16), grade };
  });
  const record = join(run.home, 'recall-tests', `${digest(realPath(file)).slice(0, 16)}.json`);
  const last = accept ? undefined : lastGrades(record);
  const fall = last && fallSince(run, last, pairs);
  const grades = Object.fromEntries(pairs.map(({ id, grade }) => [id, grade]));
  if (!fall && !run.dryRun && JSON.stringify(grades) !== JSON.stringify(last)) {
    makeHomeFolder(run, 'recall-tests');
    writeAtomically(record, JSON.stringify({ format: 1, grades }), 0o600);
  }

  const [found = 0, injected = 0] = [FOUND, INJECTED].map(
    (least) => pairs.filter(({ grade }) => grade >= least).length,
  );
  const share = found / pairs.length;
  const summary = `the right note is among the five for ${found} of ${count(pairs.length, 'prompt')} (${(share * 100).toFixed(1)}%), and injected for ${injected}`;
  const paths = index.allPaths();
  const misses = pairs
    .filter(({ grade, id }) => grade === MISSED || grade < (last?.[id] ?? MISSED))
    .map(({ prompt, note, fits, grade, id }): RecallItem => {
      const how = grade === FOUND ? 'too weak to inject' : paths.some(fits) ? 'missed' : 'no such note';
      const worse = fall && grade < (last[id] ?? MISSED);
      return { status: worse ? 'failed' : 'done', target: note, prompt, summary: `${how}: ${prompt}` };
    });
  const verdict = fall ? dropped(file, fall).explain() : { status: 'done' as const };
  return {
    ...verdict,
    items: [{ ...verdict, target: file, summary, pairs: pairs.length, found, injected, share }, ...misses],
  };
}

function lastGrades(record: string): Grades | undefined {
  if (!existsSync(record)) return undefined;
  try {
    return { ...JSON.parse(readText(record, 4 * MIB)).grades };
  } catch {
    throw unreadableRecord(record);
  }
}

/** Only the pairs that both runs have are compared: a hard new pair is no drop, and easy new ones hide none. */
function fallSince(run: Run, last: Grades, pairs: readonly Graded[]): string | undefined {
  const shared = pairs.filter(({ id }) => id in last);
  if (shared.length < pairs.length || new Set(shared.map(({ id }) => id)).size < Object.keys(last).length)
    run.warn(`The pairs have changed, so the last run is compared on the ${count(shared.length, 'pair')} in both.`);
  for (const [least, word] of [
    [FOUND, 'found'],
    [INJECTED, 'injected'],
  ] as const) {
    const before = shared.filter(({ id }) => (last[id] ?? MISSED) >= least).length;
    const now = shared.filter(({ grade }) => grade >= least).length;
    if (now < before) return `of ${count(shared.length, 'pair')}, ${now} ${word} now and ${before} before`;
  }
  return undefined;
}
