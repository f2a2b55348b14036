import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MIB, type Run, readText, realPath, tooLarge } from '../../core/index.js';
import { entriesIn } from './entries.js';
import { CONTENTS_PAGE, filesIn, MARKDOWN } from './files/index.js';
import { parseLesson, type Reading } from './lesson.js';
import { noTable } from './problems.js';
import { idOf } from './store.js';
import { delimitedRows, hasCountColumn, markdownRows, type Row, rowText } from './tables.js';

export interface Found {
  /** Its file, and its line if it is a table's row. */
  origin: string;
  /** What its id is made from. */
  name: string;
  lesson: Reading;
  text: string;
}

export interface Unread {
  origin: string;
  error: unknown;
}

const DELIMITED = /\.[ct]sv$/i;
const LARGEST_TABLE = 16 * MIB;

/** The lessons in a file or folder, leaving out any that already lie in `own`. */
export async function lessonsAt(run: Run, source: string, own: string): Promise<(Found | Unread)[]> {
  const isFolder = statSync(source, { throwIfNoEntry: false })?.isDirectory();
  const paths = isFolder
    ? filesIn(source)
        .sort()
        .map((file) => join(source, file))
    : [source];
  const [found, ownPrefix]: [(Found | Unread)[][], string] = [[], `${realPath(own)}/`];
  for (const path of paths) {
    try {
      if (path.endsWith('/')) readdirSync(path);
      if (isFolder && realPath(path).startsWith(ownPrefix)) continue;
      const lessons = MARKDOWN.test(path) || DELIMITED.test(path) || !isFolder ? await lessonsIn(run, path) : [];
      if (lessons.length === 0) run.warn(`Passed over, as neither a lesson nor a table of them: ${path}`);
      found.push(lessons);
    } catch (error) {
      found.push([{ origin: path, error }]);
    }
  }
  return found.flat();
}

async function lessonsIn(run: Run, path: string): Promise<(Found | Unread)[]> {
  const text = readText(path, LARGEST_TABLE);
  if (!MARKDOWN.test(path)) {
    const rows = DELIMITED.test(path) ? delimitedRows(text, path) : markdownRows(text);
    if (rows.length === 0) throw noTable(path);
    return fromRows(run, rows, path);
  }
  const rows = markdownRows(text);
  if (rows.length === 0 && CONTENTS_PAGE.test(path)) return [];
  const reading = parseLesson(text, path);
  // A lesson may hold a table of its own.
  if (rows.length > 0 && !(await reading.catch(() => undefined))?.isLabelled) return fromRows(run, rows, path);
  const lesson = await reading;
  if (lesson.symptom.startsWith('|')) throw noTable(path);
  if (Buffer.byteLength(text) > MIB) throw tooLarge(path, MIB);
  const entries = entriesIn(text);
  if (entries.length < 2) return [{ origin: path, name: idOf(basename(path)), lesson, text }];
  return Promise.all(entries.map(({ line, text: entry }) => attempt(`${path}, line ${line}`, () => entry)));
}

function fromRows(run: Run, rows: readonly Row[], path: string): Promise<(Found | Unread)[]> {
  if (!rows.every(hasCountColumn)) run.warn(`${path} has no column headed Count or 횟수, so each row is taken as 1.`);
  return Promise.all(rows.map((row) => attempt(`${path}, line ${row.line}`, (origin) => rowText(row, origin))));
}

async function attempt(origin: string, textOf: (origin: string) => string): Promise<Found | Unread> {
  try {
    const text = textOf(origin);
    const lesson = await parseLesson(text, origin);
    return { origin, name: lesson.symptom, lesson, text };
  } catch (error) {
    return { origin, error };
  }
}
