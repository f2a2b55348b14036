import { PADDING, type TableShape } from '../layout/page.js';
import type { Colour } from '../themes.js';
import type { Parts } from './part-collector.js';
import { paragraphsXml, type SlideState } from './text.js';
import { emu, extent, fill, outline, patch, SCHEME } from './xml.js';

const STYLE = '{7B1D6C52-3E0A-4F6B-9C41-5A8E2D90B7F3}';

/** The look of every table, which one that someone adds later gets too. */
export function addTableStyle(parts: Parts): void {
  const rule = outline('rule', 0.75);
  const none = '<a:ln w="0"><a:noFill/></a:ln>';
  const sides = { left: none, right: none, top: rule, bottom: rule, insideH: rule, insideV: none };
  const borders = Object.entries(sides).map(([side, line]) => `<a:${side}>${line}</a:${side}>`);
  const cells = (ink: Colour, ground: Colour, weight: string, lines: string): string =>
    `<a:tcTxStyle${weight}><a:fontRef idx="minor"/><a:schemeClr val="${SCHEME[ink]}"/></a:tcTxStyle>` +
    `<a:tcStyle><a:tcBdr>${lines}</a:tcBdr><a:fill>${fill(ground)}</a:fill></a:tcStyle>`;
  const style =
    `<a:tblStyle styleId="${STYLE}" styleName="Ruled">` +
    `<a:wholeTbl>${cells('text', 'background', '', borders.join(''))}</a:wholeTbl>` +
    `<a:firstRow>${cells('onCover', 'cover', ' b="on"', '')}</a:firstRow></a:tblStyle>`;
  patch(parts, 'ppt/tableStyles.xml', /def="[^"]*"\/>/, `def="${STYLE}">${style}</a:tblStyleLst>`);
}

export function tableXml({ frame, columns, rows }: TableShape, slide: SlideState): string {
  const { x, y } = PADDING.cell;
  const margins = `marL="${emu(x)}" marR="${emu(x)}" marT="${emu(y)}" marB="${emu(y)}" anchor="ctr"`;
  const rowsXml = rows.map(({ height, cells }, index) => {
    // The header's light text must not depend on a viewer knowing table styles.
    const ground = index === 0 ? fill('cover') : '';
    const cellsXml = cells.map(
      (cell) =>
        `<a:tc><a:txBody><a:bodyPr/>${paragraphsXml([cell], slide)}</a:txBody><a:tcPr ${margins}>${ground}</a:tcPr></a:tc>`,
    );
    return `<a:tr h="${emu(height)}">${cellsXml.join('')}</a:tr>`;
  });
  const id = ++slide.lastId;
  return (
    `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${id}" name="Table ${id}"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>` +
    `<p:xfrm>${extent(frame)}</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">` +
    `<a:tbl><a:tblPr firstRow="1"><a:tableStyleId>${STYLE}</a:tableStyleId></a:tblPr><a:tblGrid>${columns.map((width) => `<a:gridCol w="${emu(width)}"/>`).join('')}</a:tblGrid>` +
    `${rowsXml.join('')}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`
  );
}
