import { parse } from 'csv-parse/sync';
import { createParser } from '../../markdown/index.js';
import { dayIn, fieldOf, nameFor, numberIn, oneLine } from './fields.js';
import { countOf, lessonText, valueFor } from './lesson.js';
import { brokenTable, extraCells, noSymptom } from './problems.js';

export interface Row {
  line: number;
  headers: string[];
  cells: string[];
}

type Cells = Omit<Row, 'headers'>;

const LAST_HEADER_ROW = 10;
const SUM = /^(?:(?:grand)?total|sum|합계|총계|총합|계)$/i;

/** The rows of every table that has a column for the symptom, and one for the count or the fix. */
export function markdownRows(text: string): Row[] {
  if (!/\| *:?-+:? *(?:\||$)/m.test(text)) return [];
  const tables: Cells[][] = [];
  // Cells are wanted as they were typed.
  const tokens = createParser({ html: false }).disable('inline').parse(text, {});
  for (const [index, { type, map }] of tokens.entries()) {
    if (type === 'table_open') tables.push([]);
    if (type === 'tr_open') tables.at(-1)?.push({ line: (map?.[0] ?? 0) + 1, cells: [] });
    if (type === 'th_open' || type === 'td_open')
      tables
        .at(-1)
        ?.at(-1)
        ?.cells.push(tokens[index + 1]?.content.replace(/<br ?\/?>/gi, '\n') ?? '');
  }
  return tables.flatMap(underHeaders).filter((row) => hasCountColumn(row) || nameFor('fix', row.headers));
}

export function hasCountColumn({ headers }: Row): boolean {
  return Boolean(nameFor('count', headers) ?? nameFor('recurrences', headers));
}

/** The separator is the one in the header: spreadsheets in much of Europe save CSV with semicolons. */
export function delimitedRows(text: string, name: string): Row[] {
  const header = text.split('\n', LAST_HEADER_ROW).find((line) => isHeader(line.split(/[\t,;]/))) ?? text;
  const delimiter = /\.tsv$/i.test(name) ? '\t' : (/[\t,;]/.exec(header)?.[0] ?? ',');
  const rows: Cells[] = [];
  try {
    parse(text, {
      delimiter,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== '\t',
      on_record: (cells, { lines }) => void rows.push({ line: lines, cells }),
    });
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw brokenTable(name, (rows.at(-1)?.line ?? 0) + 1);
  }
  return underHeaders(rows);
}

/** A spreadsheet may have a title above its header, and a sum below its rows. */
function underHeaders(table: readonly Cells[]): Row[] {
  const filled = table.filter(({ cells }) => cells.some((cell) => cell.trim()));
  const found = filled.slice(0, LAST_HEADER_ROW).findIndex(({ cells }) => isHeader(cells));
  const [head, ...rows] = filled.slice(Math.max(0, found));
  const headers = head?.cells.map(oneLine) ?? [];
  if (symptomColumn(headers) === undefined) return [];
  const words = rows.at(-1)?.cells.filter((cell) => numberIn(cell) === undefined);
  return rows
    .slice(0, SUM.test(words?.join('').replace(/[\s*:-]/g, '') ?? '') ? -1 : undefined)
    .map((row) => ({ ...row, headers }));
}

function isHeader(cells: readonly string[]): boolean {
  const names = cells.map(oneLine);
  return symptomColumn(names) !== undefined && names.filter(fieldOf).length > 1;
}

function symptomColumn(headers: readonly string[]): string | undefined {
  return nameFor('symptom', headers) ?? nameFor('title', headers);
}

/** The row as a lesson's file. Its other columns, such as the cause, go along as quoted lines. */
export function rowText({ headers, cells }: Row, name: string): string {
  if (cells.slice(headers.length).some((cell) => cell.trim())) throw extraCells(name);
  const values = Object.fromEntries(headers.map((header, index) => [header, cells[index]?.trim() ?? '']));
  const column = symptomColumn(headers) ?? '';
  const symptom = oneLine(values[column] ?? '');
  if (!symptom) throw noSymptom(name);
  const [first, last] = [dayIn(valueFor(values, 'first')), dayIn(valueFor(values, 'last'))];
  const used = [
    column,
    nameFor('fix', headers),
    nameFor('count', headers) ?? nameFor('recurrences', headers),
    first && nameFor('first', headers),
    last && nameFor('last', headers),
  ];
  // Quoting keeps a second column such as Problem from being read back as the symptom.
  const notes = headers.flatMap((header, index) =>
    cells[index]?.trim() && !(header && used.includes(header)) ? `> ${header}: ${oneLine(cells[index])}` : [],
  );
  const count = Math.max(1, countOf(values, name) ?? 1);
  return lessonText({ symptom, fix: valueFor(values, 'fix') ?? '', count, first, last }, notes);
}
