import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { MIB, makeFolder, nameKey, type Problem, type Run, readText, realPath, toProblem } from '../../core/index.js';
import { sweep, withLock, writeAtomically } from '../../system/index.js';
import { memoryFolders } from '../folders.js';
import { CONTENTS_PAGE, lessonFiles, MARKDOWN } from './files/index.js';
import { parseLesson, type Reading } from './lesson.js';

/** A lesson in the folder. */
export interface Kept extends Reading {
  id: string;
  /** Its path from the folder. */
  file: string;
  path: string;
  text: string;
}

const LONGEST_ID = 48;
const WAIT_MS = 60_000;
const DRAFT = /^\..+\.[\da-f]{8}\.tmp$/;

export async function lessonsFolder(run: Run): Promise<string> {
  return memoryFolders(run, (await run.settings()).memory).lessons;
}

/** Every change reads and then writes, so it has the folder to itself. */
export function withFolder<Result>(run: Run, folder: string, work: () => Promise<Result>): Promise<Result> {
  return withLock(run, `the lessons in ${realPath(folder)}`, WAIT_MS, () => {
    // What a killed run left would go into every backup.
    if (!run.dryRun) sweep(folder, (name) => (DRAFT.test(name) ? WAIT_MS : Infinity));
    return work();
  });
}

export function idOf(file: string): string {
  return file.replace(MARKDOWN, '').normalize('NFC');
}

export async function readLesson(folder: string, file: string): Promise<Kept> {
  const path = join(folder, file);
  if (file.endsWith('/')) readdirSync(path);
  const text = readText(path, MIB);
  return { ...(await parseLesson(text, path)), id: idOf(file), file, path, text };
}

/** A file that cannot be read hides no other. */
export async function readLessons(folder: string): Promise<{ lessons: Kept[]; broken: Problem[] }> {
  const [lessons, broken]: [Kept[], Problem[]] = [[], []];
  for (const file of lessonFiles(folder)) {
    try {
      lessons.push(await readLesson(folder, file));
    } catch (error) {
      broken.push(toProblem(error));
    }
  }
  return { lessons, broken };
}

export function warnOfBroken(run: Run, broken: readonly Problem[]): void {
  for (const { details } of broken) run.warn(`Left out: ${details.message} ${details.next}`);
}

/** Gives a function that writes a new lesson under a free name, made from `name`. */
export function lessonWriter(run: Run, folder: string): (name: string, lesson: Reading, text: string) => Kept {
  // Compared as a Mac's disk would, so that the folder can move to one.
  const taken = new Set((existsSync(folder) ? readdirSync(folder) : []).map((file) => nameKey(idOf(file))));
  const lastNumber = new Map<string, number>();
  return (name, lesson, text) => {
    const stem = stemOf(name);
    let [id, number] = [stem, lastNumber.get(stem) ?? 1];
    while (taken.has(nameKey(id)) || CONTENTS_PAGE.test(`${id}.md`)) id = `${stem}-${++number}`;
    taken.add(nameKey(id));
    lastNumber.set(stem, number);
    const path = join(folder, `${id}.md`);
    if (!run.dryRun) {
      makeFolder(folder);
      writeAtomically(path, text);
    }
    return { ...lesson, id, file: `${id}.md`, path, text };
  };
}

function stemOf(name: string): string {
  const words = [
    ...(
      nameKey(name)
        .replace(/['’]/g, '')
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['lesson']
    ).join('-'),
  ];
  if (words.length <= LONGEST_ID) return words.join('');
  return words
    .slice(0, LONGEST_ID + 1)
    .join('')
    .replace(/-[^-]{0,20}$/, '');
}
