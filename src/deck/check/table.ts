import { type Frame, onSlide } from './geometry.js';
import { anchored, setText } from './lines.js';
import { type Paragraph, readParagraphs } from './paragraphs.js';
import type { Styles } from './styles.js';
import { type Landing, lazily, type Setting, type Subject, smallestOf } from './subject.js';
import { at, child, children, type Element, isOn, points, toNumber } from './xml.js';

interface Cell {
  row: number;
  /** The row after its last. */
  end: number;
  left: number;
  right: number;
  properties: Element['attributes'];
  paragraphs: Paragraph[];
}

export function readTable(table: Element, shape: string, frame: Frame, styles: Styles): Subject | undefined {
  const edges = [0];
  for (const column of children(child(table, 'tblGrid'), 'gridCol'))
    edges.push((edges.at(-1) ?? 0) + points(column.attributes.w));
  const edge = (column: number): number => edges[Math.min(column, edges.length - 1)] ?? 0;
  const rows = children(table, 'tr');
  // Nearly every table style sets the header in bold.
  const boldHeader = isOn(child(table, 'tblPr')?.attributes.firstRow) && Boolean(at(table, 'tblPr', 'tableStyleId'));
  const lists = [at(styles.master, 'txStyles', 'otherStyle'), styles.defaults];

  const cells = rows.flatMap((cellsOfRow, row) =>
    children(cellsOfRow, 'tc').flatMap((cell, column): Cell[] => {
      const { hMerge, vMerge, gridSpan, rowSpan } = cell.attributes;
      if (isOn(hMerge) || isOn(vMerge)) return [];
      const properties = child(cell, 'tcPr')?.attributes ?? {};
      const style = { lists, fonts: styles.fonts, bold: boldHeader && row === 0 };
      return [
        {
          row,
          end: Math.min(rows.length, row + Math.max(1, toNumber(rowSpan, 1))),
          left: edge(column) + points(properties.marL, 7.2),
          right: edge(column + toNumber(gridSpan, 1)) - points(properties.marR, 7.2),
          properties,
          paragraphs: readParagraphs(child(cell, 'txBody'), style),
        },
      ];
    }),
  );
  const smallest = smallestOf(cells.flatMap(({ paragraphs }) => paragraphs.flatMap(({ runs }) => runs)));
  if (!smallest) return undefined;
  if (cells.some(({ properties }) => (properties.vert ?? 'horz') !== 'horz'))
    return { shape, smallest, unmeasured: 'It has cells of vertical text' };
  const heights = rows.map((row) => points(row.attributes.h));
  return { shape, smallest, land: lazily((setting) => landTable(cells, heights, frame, setting)) };
}

/** A row's stored height is only its least: it grows with its text, and pushes the rows below it down. */
function landTable(cells: readonly Cell[], heights: readonly number[], frame: Frame, setting: Setting): Landing {
  const set = cells.map((cell) => ({
    cell,
    text: setText(cell.paragraphs, cell.right - cell.left, true, setting),
    above: points(cell.properties.marT, 3.6),
    below: points(cell.properties.marB, 3.6),
  }));
  const endingAt = heights.map((): typeof set => []);
  for (const each of set) endingAt[each.cell.end - 1]?.push(each);
  const tops = [-frame.height / 2];
  const top = (row: number): number => tops[row] ?? 0;
  for (const [row, height] of heights.entries()) {
    const needed = (endingAt[row] ?? []).map(
      ({ cell, text, above, below }) => top(cell.row) + above + text.height + below,
    );
    tops.push(Math.max(top(row) + height, ...needed));
  }
  const lines = set.flatMap(({ cell, text, above, below }) => {
    const left = cell.left - frame.width / 2;
    const right = cell.right - frame.width / 2;
    const area = { left, right, top: top(cell.row) + above, bottom: top(cell.end) - below };
    return anchored(text, area, cell.properties.anchor);
  });
  return { lines: lines.map((line) => onSlide(frame, line)) };
}
