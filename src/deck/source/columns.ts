import type { Block, Columns } from '../../../builders/index.js';

interface Column {
  blocks: Block[];
  /** In per cent. */
  width?: number;
}

/** A `::: columns` division that is still being read. */
export class OpenColumns {
  readonly line: number;
  private readonly columns: Column[] = [];

  constructor(line: number) {
    this.line = line;
  }

  start(width: number | undefined): void {
    this.columns.push({ blocks: [], width });
  }

  add(block: Block): void {
    if (this.columns.length === 0) this.start(undefined);
    this.columns.at(-1)?.blocks.push(block);
  }

  close(): Block[] {
    const filled = this.columns.filter(({ blocks }) => blocks.length > 0);
    return filled.length > 1 ? [{ ...sideBySide(filled), line: this.line }] : (filled[0]?.blocks ?? []);
  }
}

/** Columns with no width share what the others leave. */
export function sideBySide(columns: readonly Column[]): Columns {
  const left = columns.reduce((rest, { width = 0 }) => rest - width, 100);
  const share = left > 0 ? left / columns.filter(({ width }) => !width).length : 100 / columns.length;
  return {
    kind: 'columns',
    columns: columns.map(({ blocks }) => blocks),
    widths: columns.map(({ width }) => width || share),
  };
}
