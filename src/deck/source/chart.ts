import type { Chart, ChartType } from '../../../builders/index.js';
import { badChart } from '../problems.js';
import { amountIn, isInUnit, type Unit } from './amounts.js';

const OPTION = /^(type|title|alt|stacked)\s*:\s*(.*)$/i;
const TYPE = /^(?:bar|column|line|pie)$/i;
const TABLE_RULE = /^[\s|:]*-[\s|:-]*$/;
const GAP = /^[-–—]?$/;

interface Row {
  text: string;
  line: number;
}

/** A `chart` fence: its type after the word, then lines such as `title: …`, then a table or CSV with a header. */
export function readChart(file: string, info: string, content: string, line: number): Chart {
  const rows = content
    .split('\n')
    .map((text, index) => ({ text, line: line + 1 + index }))
    .filter(({ text }) => /[^\s,;]/.test(text) && !(text.includes('|') && TABLE_RULE.test(text)));
  const options = new Map<string, string>();
  for (const word of info.toLowerCase().split(/\s+/).slice(1)) {
    if (word !== 'stacked' && !TYPE.test(word)) throw badChart(file, line, 'type', word);
    options.set(word === 'stacked' ? word : 'type', word === 'stacked' ? 'true' : word);
  }
  while (OPTION.test(rows[0]?.text.trim() ?? '')) {
    const [, key = '', value = ''] = OPTION.exec(rows.shift()?.text.trim() ?? '') ?? [];
    options.set(key.toLowerCase(), value.replace(/^"([^"]*)"$/, '$1'));
  }
  const stacked = options.get('stacked') ?? 'false';
  if (!/^(?:true|yes|false|no)$/i.test(stacked)) throw badChart(file, line, 'stacked', stacked);
  return {
    kind: 'chart',
    type: (options.get('type')?.toLowerCase() ?? 'column') as ChartType,
    stacked: /^[ty]/i.test(stacked),
    title: options.get('title'),
    alt: options.get('alt'),
    ...readData(file, rows, line),
    line,
  };
}

type Data = Pick<Chart, 'categories' | 'series' | 'categoryTitle' | 'prefix' | 'suffix'>;

function readData(file: string, [header, ...rows]: readonly Row[], fence: number): Data {
  const separator = ['|', '\t', ',', ';'].find((sign) => header?.text.replace(/"[^"]*"/g, '').includes(sign));
  if (!header || !separator) throw badChart(file, header?.line ?? fence, 'header');
  const [categoryTitle, ...names] = cellsOf(header.text, separator);

  const data = { categories: [] as string[], series: names.map((name) => ({ name, values: [] as (number | null)[] })) };
  let unit: Unit | undefined;
  for (const { text, line } of rows) {
    const [category = '', ...cells] = cellsOf(text, separator);
    if (cells.length !== names.length) throw badChart(file, line, 'cells');
    data.categories.push(category);
    for (const [index, cell] of cells.entries()) {
      const amount = amountIn(cell);
      if (!amount && !GAP.test(cell)) throw badChart(file, line, 'number', cell);
      unit ??= amount?.unit;
      if (amount && !isInUnit(amount, unit)) throw badChart(file, line, 'unit', cell);
      data.series[index]?.values.push(amount?.value ?? null);
    }
  }
  // A first row that reads like the others is data. `구분, 2024년` over plain numbers does not.
  const first = amountIn(names[0] ?? '');
  const isValue = first && isInUnit(first, unit);
  if (separator !== '|' && names.length === 1 && categoryTitle && isValue) throw badChart(file, header.line, 'header');
  return { ...data, ...unit, categoryTitle };
}

function cellsOf(row: string, separator: string): string[] {
  if (separator === '|') {
    const cells = row
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/);
    return cells.map((cell) =>
      cell
        .trim()
        .replaceAll('\\|', '|')
        .replace(/^\*\*(.+)\*\*$/, '$1'),
    );
  }
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${separator}]*))${separator}`, 'gy');
  return [...(row + separator).matchAll(cell)].map(([, quoted, bare = '']) =>
    (quoted?.replaceAll('""', '"') ?? bare).trim(),
  );
}
