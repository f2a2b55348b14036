import { eastAsianWidth } from 'get-east-asian-width';
import type { Token } from '../../markdown/index.js';
import { readInline } from './inline.js';
import { type Line, type Span, spansOf, textOf } from './lines.js';

interface Cell {
  spans: Span[];
  right: boolean;
}

/** A chat window wraps anything wider, and the columns are lost. */
const WIDEST = 72;
const BAR = ' | ';

/** Aligned in a code block where that can be read and hides nothing, otherwise a line of text for each row. */
export function tableLines(tokens: Token[], source: string[], monospace: boolean): Line[] {
  const rows = rowsOf(tokens, source);
  const fitsCode = rows
    .flat()
    .every(({ spans }) => spans.every(({ href, styles }) => !href && !styles.includes('strike')));
  const aligned = monospace && fitsCode ? align(rows) : undefined;
  const block = { language: '' };
  return (
    aligned?.map((text) => ({ spans: [{ text, styles: [] }], block })) ??
    rows.map((row) => ({ spans: row.flatMap(({ spans }, index) => (index ? [...spansOf(BAR), ...spans] : spans)) }))
  );
}

function rowsOf(tokens: Token[], source: string[]): Cell[][] {
  const rows: Cell[][] = [];
  let typed = '';
  for (const [index, token] of tokens.entries()) {
    const row = rows.at(-1) ?? [];
    if (token.type === 'tr_open') {
      rows.push([]);
      typed = source[token.map?.[0] ?? -1] ?? '';
    } else if (token.type === 'inline') {
      const right = String(tokens[index - 1]?.attrGet('style')).includes('right');
      row.push({ spans: readInline(token.children ?? [], rows.length === 1).flat(), right });
    } else if (token.type === 'tr_close' && rows.length > 1) {
      // The parser drops the cells that have no heading.
      const extra = typed
        .replace(/^[\s>]*\|?/, '')
        .split(/(?<!\\)\|/)
        .slice(row.length);
      for (const text of extra) if (text.trim()) row.push({ spans: spansOf(text.trim()), right: false });
    }
  }
  return rows;
}

function align(rows: Cell[][]): string[] | undefined {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, { spans }] of row.entries())
      widths[column] = Math.max(widths[column] ?? 1, widthOf(textOf(spans)));
  if (widths.reduce((sum, width) => sum + width + BAR.length, -BAR.length) > WIDEST) return undefined;
  const padded = ({ spans, right }: Cell, column: number): string => {
    const text = textOf(spans);
    const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
    return right ? padding + text : text + padding;
  };
  const lines = rows.map((row) => row.map(padded).join(BAR).trimEnd());
  return lines.toSpliced(1, 0, widths.map((width) => '-'.repeat(width)).join('-+-'));
}

function widthOf(text: string): number {
  return [...text.replace(/[\p{M}\p{Cf}]/gu, '')].reduce(
    (sum, sign) => sum + eastAsianWidth(sign.codePointAt(0) ?? 0),
    0,
  );
}
