import type { Frame } from '../layout/page.js';
import type { Colour } from '../themes.js';
import { emu, extent, fill, preset } from './xml.js';

interface ShapeParts {
  name: string;
  /** The attributes of `p:ph`. Without them or a preset it is a text box. */
  placeholder?: string;
  /** Left out, a placeholder follows its layout. */
  frame?: Frame;
  ground?: Colour;
  preset?: string;
  body?: string;
  styles?: string;
  paragraphs?: string;
}

export function shapeXml(id: number, parts: ShapeParts): string {
  const {
    name,
    placeholder,
    frame,
    ground,
    preset: form,
    body = '<a:bodyPr/>',
    styles = '',
    paragraphs = '<a:p/>',
  } = parts;
  const kind = placeholder
    ? `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph ${placeholder}/></p:nvPr>`
    : `<p:cNvSpPr${form ? '' : ' txBox="1"'}/><p:nvPr/>`;
  const geometry = frame ? `<a:xfrm>${extent(frame)}</a:xfrm>${preset(form ?? 'rect')}` : '';
  return (
    `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${name} ${id}"/>${kind}</p:nvSpPr>` +
    `<p:spPr>${geometry}${ground ? fill(ground) : ''}</p:spPr>` +
    `<p:txBody>${body}${styles && `<a:lstStyle>${styles}</a:lstStyle>`}${paragraphs}</p:txBody></p:sp>`
  );
}

/** Text is measured to fit, so no viewer is asked to shrink it. */
export function bodyXml(anchor: 't' | 'ctr' | 'b', { x, y } = { x: 0, y: 0 }): string {
  const insets = `lIns="${emu(x)}" tIns="${emu(y)}" rIns="${emu(x)}" bIns="${emu(y)}"`;
  return `<a:bodyPr wrap="square" ${insets} anchor="${anchor}"><a:noAutofit/></a:bodyPr>`;
}
