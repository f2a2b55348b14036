import type { Block, Columns } from '../../../builders/index.js';

const MOST_PICTURES_ACROSS = 4;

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

/** Pictures with no blank line between them stand in a row, as they do on a page. It gives nothing if there are none. */
export function picturesInRows(blocks: readonly Block[]): Block[] | undefined {
  const runs: Block[][] = [];
  for (const [index, block] of blocks.entries()) {
    const before = blocks[index - 1];
    const adjoins =
      block.kind === 'picture' && before?.kind === 'picture' && (block.line ?? 0) - (before.line ?? 0) <= 1;
    if (adjoins) runs.at(-1)?.push(block);
    else runs.push([block]);
  }
  if (runs.length === blocks.length) return undefined;
  return runs.flatMap((run) => (run.length > 1 ? rowsOf(run) : run));
}

function rowsOf(pictures: readonly Block[]): Columns[] {
  const rows = Math.ceil(pictures.length / MOST_PICTURES_ACROSS);
  const across = Math.ceil(pictures.length / rows);
  return Array.from({ length: rows }, (_, row) => ({
    kind: 'columns',
    columns: Array.from({ length: across }, (_, column) =>
      pictures.slice(row * across + column, row * across + column + 1),
    ),
    line: pictures[row * across]?.line,
  }));
}
