import type { Alignment, Span, Table } from '../../../builders/index.js';
import type { Token } from '../../markdown/index.js';
import type { ImageReference } from './inline.js';

/** A table whose tokens are still being read. */
export class OpenTable {
  /** A cell cannot hold a picture, so these follow the table. */
  readonly images: ImageReference[] = [];
  private readonly rows: Span[][][] = [];
  private readonly align: (Alignment | undefined)[] = [];
  private readonly line: number;

  constructor(line: number) {
    this.line = line;
  }

  take(token: Token): void {
    if (token.type === 'tr_open') this.rows.push([]);
    if (token.type === 'th_open')
      this.align.push(token.attrGet('style')?.toString().split(':')[1] as Alignment | undefined);
  }

  addCell(text: Span[], images: readonly ImageReference[]): void {
    this.rows.at(-1)?.push(text);
    this.images.push(...images);
  }

  /** Whether the row just read had cells with no column, which the parser drops. */
  lostCellsOf(source: string): boolean {
    const cells = source.replace(/^[\s>]*\|?/, '').split(/(?<!\\)\|/);
    return this.rows.length > 1 && cells.slice(this.align.length).some((cell) => cell.trim());
  }

  toBlock(): Table {
    const [header = [], ...rows] = this.rows;
    return { kind: 'table', header, rows, align: this.align, line: this.line };
  }
}
