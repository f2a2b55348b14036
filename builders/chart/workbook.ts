import { zip } from '../../src/system/index.js';
import { escapeXml, RELATIONSHIPS } from '../pptx/xml.js';
import type { Chart } from './content.js';
import { DECLARATION, relationshipsXml } from './embed.js';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Column 0 holds the categories, and each later one a series. */
export function columnName(index: number): string {
  return String.fromCharCode(65 + index);
}

/** The .xlsx that "Edit Data" opens. */
export function workbookOf({ categoryTitle = '', categories, series }: Chart): Uint8Array {
  const strings: string[] = [];
  const rows = [
    [categoryTitle, ...series.map(({ name }) => name)],
    ...categories.map((category, index) => [category, ...series.map(({ values }) => values[index] ?? null)]),
  ].map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, `${columnName(column)}${row + 1}`, strings)).join('')}</row>`,
  );
  const parts = {
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">' +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>` +
      `<Override PartName="/xl/sharedStrings.xml" ContentType="${TYPE}.sharedStrings+xml"/>` +
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/></Types>`,
    '_rels/.rels': relationshipsXml({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationshipsXml({
      worksheet: 'worksheets/sheet1.xml',
      sharedStrings: 'sharedStrings.xml',
    }),
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${strings.join('')}</sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${MAIN}"><sheetData>${rows.join('')}</sheetData></worksheet>`,
  };
  return zip(new Map(Object.entries(parts).map(([name, xml]) => [name, DECLARATION + xml])));
}

/** A cell typed as a string is never worked out, even if it starts with "=". Its text joins `strings`. */
function cellXml(value: string | number | null, at: string, strings: string[]): string {
  if (value === null) return '';
  if (typeof value === 'number') return `<c r="${at}"><v>${value}</v></c>`;
  // In a spreadsheet _x0041_ stands for "A".
  strings.push(`<si><t>${escapeXml(value).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')}</t></si>`);
  return `<c r="${at}" t="s"><v>${strings.length - 1}</v></c>`;
}
