import type { FillShape, LineEnd, LineShape } from '../layout/page.js';
import type { SlideState } from './text.js';
import { extent, fill } from './xml.js';

/** A placed arrow. `ids` holds the shapes written before it. */
export function lineXml({ frame, from, to }: LineShape, ids: Map<FillShape, number>, slide: SlideState): string {
  // An ellipse has eight sites, and the others four.
  const glued = (tag: string, { glue }: LineEnd): string =>
    glue
      ? `<a:${tag} id="${ids.get(glue.shape)}" idx="${glue.side * (glue.shape.preset === 'ellipse' ? 2 : 1)}"/>`
      : '';
  const flips = `${to.x < from.x ? ' flipH="1"' : ''}${to.y < from.y ? ' flipV="1"' : ''}`;
  const id = ++slide.lastId;
  return (
    `<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="${id}" name="Arrow ${id}"/>` +
    `<p:cNvCxnSpPr>${glued('stCxn', from)}${glued('endCxn', to)}</p:cNvCxnSpPr><p:nvPr/></p:nvCxnSpPr>` +
    `<p:spPr><a:xfrm${flips}>${extent(frame)}</a:xfrm><a:prstGeom prst="straightConnector1"><a:avLst/></a:prstGeom>` +
    `<a:ln w="25400">${fill(slide.colour ?? 'muted')}<a:tailEnd type="triangle" w="lg" len="lg"/></a:ln></p:spPr></p:cxnSp>`
  );
}
