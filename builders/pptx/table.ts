import { PADDING, type TableShape } from '../layout/page.js';
import { paragraphsXml, type SlideState } from './text.js';
import { emu, extent, fill } from './xml.js';

export function tableXml({ frame, columns, rows }: TableShape, slide: SlideState): string {
  const { x, y } = PADDING.cell;
  const margins = `marL="${emu(x)}" marR="${emu(x)}" marT="${emu(y)}" marB="${emu(y)}" anchor="ctr"`;
  const rule = (side: string): string => `<a:ln${side} w="9525">${fill('rule')}</a:ln${side}>`;
  const borders = `<a:lnL w="0"><a:noFill/></a:lnL><a:lnR w="0"><a:noFill/></a:lnR>${rule('T')}${rule('B')}`;
  const rowsXml = rows.map(({ height, cells }, index) => {
    const ground = fill(index === 0 ? 'cover' : 'background');
    const cellsXml = cells.map(
      (cell) =>
        `<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>${paragraphsXml([cell], slide)}</a:txBody><a:tcPr ${margins}>${borders}${ground}</a:tcPr></a:tc>`,
    );
    return `<a:tr h="${emu(height)}">${cellsXml.join('')}</a:tr>`;
  });
  const id = ++slide.lastId;
  return (
    `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${id}" name="Table ${id}"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>` +
    `<p:xfrm>${extent(frame)}</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">` +
    `<a:tbl><a:tblPr firstRow="1"/><a:tblGrid>${columns.map((width) => `<a:gridCol w="${emu(width)}"/>`).join('')}</a:tblGrid>` +
    `${rowsXml.join('')}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`
  );
}
