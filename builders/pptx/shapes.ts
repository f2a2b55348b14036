import { chartFrameXml } from '../chart/embed.js';
import { FRAMES, type Frame, PADDING, type Page, type TableShape, type TextShape } from '../layout/page.js';
import type { Colour } from '../themes.js';
import { paragraphsXml, type SlideState } from './text.js';
import { emu, extent, fill } from './xml.js';

const QUOTE_BAR = 5;
const NAMES = { title: 'Title', body: 'Text', quote: 'Quote', code: 'Code' };

export const PLACEHOLDERS = {
  title: { title: 'type="ctrTitle"', body: 'type="subTitle" idx="1"' },
  section: { title: 'type="title"', body: 'type="body" idx="1"' },
  content: { title: 'type="title"', body: 'type="body" idx="1"' },
} satisfies Record<Page['layout'], Record<'title' | 'body', string>>;

interface ShapeParts {
  name: string;
  /** The attributes of `p:ph`. Without them it is a text box. */
  placeholder?: string;
  /** Left out, a placeholder follows its layout. */
  frame?: Frame;
  ground?: Colour;
  body?: string;
  styles?: string;
  paragraphs?: string;
}

export function shapeXml(id: number, parts: ShapeParts): string {
  const { name, placeholder, frame, ground, body = '<a:bodyPr/>', styles = '', paragraphs = '<a:p/>' } = parts;
  const kind = placeholder
    ? `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph ${placeholder}/></p:nvPr>`
    : '<p:cNvSpPr txBox="1"/><p:nvPr/>';
  const geometry = frame ? `<a:xfrm>${extent(frame)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>` : '';
  return (
    `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${name} ${id}"/>${kind}</p:nvSpPr>` +
    `<p:spPr>${geometry}${ground ? fill(ground) : ''}</p:spPr>` +
    `<p:txBody>${body}<a:lstStyle>${styles}</a:lstStyle>${paragraphs}</p:txBody></p:sp>`
  );
}

/** Text is measured to fit, so no viewer is asked to shrink it. */
export function bodyXml(anchor: 't' | 'ctr' | 'b', { x, y } = { x: 0, y: 0 }): string {
  const insets = `lIns="${emu(x)}" tIns="${emu(y)}" rIns="${emu(x)}" bIns="${emu(y)}"`;
  return `<a:bodyPr wrap="square" ${insets} anchor="${anchor}"><a:noAutofit/></a:bodyPr>`;
}

/** The text and tables of a slide. Its title and its first body text fill the layout's placeholders. */
export function shapesXml({ layout, shapes }: Page, slide: SlideState): string {
  const firstBody = shapes.find((shape) => shape.kind === 'text' && shape.role === 'body');
  const xml = shapes.map((shape) => {
    if (shape.kind === 'picture') return '';
    if (shape.kind === 'chart') return chartFrameXml(shape, ++slide.lastId, shapes.indexOf(shape));
    if (shape.kind === 'table') return tableXml(shape, slide);
    const slot = shape.role === 'title' ? 'title' : shape === firstBody ? 'body' : undefined;
    return slot ? placeholderXml(shape, layout, slot, slide) : textBoxXml(shape, slide);
  });
  return xml.join('');
}

function placeholderXml(
  { frame, paragraphs }: TextShape,
  layout: Page['layout'],
  slot: 'title' | 'body',
  slide: SlideState,
): string {
  return shapeXml(++slide.lastId, {
    name: NAMES[slot],
    placeholder: PLACEHOLDERS[layout][slot],
    frame: extent(frame) === extent(FRAMES[layout][slot]) ? undefined : frame,
    paragraphs: paragraphsXml(paragraphs, slide),
  });
}

function textBoxXml({ role, frame, paragraphs }: TextShape, slide: SlideState): string {
  const look =
    role === 'body' ? { body: bodyXml('t') } : { body: bodyXml('ctr', PADDING.panel), ground: 'panel' as const };
  const box = shapeXml(++slide.lastId, {
    name: NAMES[role],
    frame,
    ...look,
    paragraphs: paragraphsXml(paragraphs, slide),
  });
  if (role !== 'quote') return box;
  return box + shapeXml(++slide.lastId, { name: 'Quote bar', frame: { ...frame, w: QUOTE_BAR }, ground: 'accent' });
}

function tableXml({ frame, columns, rows }: TableShape, slide: SlideState): string {
  const { x, y } = PADDING.cell;
  const margins = `marL="${emu(x)}" marR="${emu(x)}" marT="${emu(y)}" marB="${emu(y)}" anchor="ctr"`;
  const rule = (side: string): string => `<a:ln${side} w="9525">${fill('rule')}</a:ln${side}>`;
  const borders = `<a:lnL w="0"><a:noFill/></a:lnL><a:lnR w="0"><a:noFill/></a:lnR>${rule('T')}${rule('B')}`;
  const rowsXml = rows.map(({ height, cells }, index) => {
    const ground = fill(index === 0 ? 'cover' : index % 2 ? 'background' : 'panel');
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
    `<a:tbl><a:tblPr firstRow="1" bandRow="1"/><a:tblGrid>${columns.map((width) => `<a:gridCol w="${emu(width)}"/>`).join('')}</a:tblGrid>` +
    `${rowsXml.join('')}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>`
  );
}
