import type { FillShape, LineEnd, LineShape } from '../layout/page.js';
import type { SlideState } from './text.js';
import { escapeXml, extent, outline, preset } from './xml.js';

/** A shape's id, and the number of one of its connection sites. */
interface Glue {
  id: number | undefined;
  site: number;
}

interface Connector {
  start?: Glue;
  end?: Glue;
  description?: string;
  /** Its frame, geometry and line. */
  look: string;
}

export function connectorXml(id: number, { start, end, description, look }: Connector): string {
  const glued = (tag: string, glue?: Glue): string => (glue ? `<a:${tag} id="${glue.id}" idx="${glue.site}"/>` : '');
  return (
    `<p:cxnSp><p:nvCxnSpPr><p:cNvPr id="${id}" name="Arrow ${id}"${description ? ` descr="${escapeXml(description)}"` : ''}/>` +
    `<p:cNvCxnSpPr>${glued('stCxn', start)}${glued('endCxn', end)}</p:cNvCxnSpPr><p:nvPr/></p:nvCxnSpPr>` +
    `<p:spPr>${look}</p:spPr></p:cxnSp>`
  );
}

/** A placed arrow. `ids` holds the shapes written before it. */
export function arrowXml({ frame, from, to }: LineShape, ids: Map<FillShape, number>, slide: SlideState): string {
  // An ellipse has eight sites, and the others four.
  const glueOf = ({ glue }: LineEnd): Glue | undefined =>
    glue && { id: ids.get(glue.shape), site: glue.side * (glue.shape.preset === 'ellipse' ? 2 : 1) };
  const flips = `${to.x < from.x ? ' flipH="1"' : ''}${to.y < from.y ? ' flipV="1"' : ''}`;
  const line = outline(slide.colour ?? 'muted', 2, '<a:tailEnd type="triangle" w="lg" len="lg"/>');
  const look = `<a:xfrm${flips}>${extent(frame)}</a:xfrm>${preset('straightConnector1')}${line}`;
  return connectorXml(++slide.lastId, { start: glueOf(from), end: glueOf(to), look });
}
