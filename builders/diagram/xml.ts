import type { Span } from '../content.js';
import type { Frame, SetParagraph } from '../layout/page.js';
import { connectorXml } from '../pptx/connector.js';
import { paragraphsXml, type SlideState } from '../pptx/text.js';
import { emu, extent, fill, outline, preset } from '../pptx/xml.js';
import { plainText } from '../text/spans.js';
import { LINE_PITCH } from '../text/wrap.js';
import { connectorGeometry } from './elbows.js';
import { GROUP_PADDING, NOMINAL, type Point } from './geometry.js';
import type { Part } from './graph.js';
import { OUTLINES } from './outlines.js';
import type { Placed } from './place.js';
import type { Drawing } from './route.js';
import { hasHead, type Route } from './traffic.js';

const HEADS = { arrow: 'triangle', circle: 'oval', diamond: 'diamond' };
const NO_INSETS = 'lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"';

/**
 * Groups and nodes first, then the connectors glued to them, each followed by its label. The drawing is scaled to fill
 * `frame`, which makes its type `size` points.
 */
export function diagramXml(drawing: Drawing, frame: Frame, size: number, slide: SlideState): string {
  const { placed, routes, bounds } = drawing;
  const scale = size / NOMINAL;
  const at = ({ x, y }: Point): Point => ({ x: frame.x + (x - bounds.x) * scale, y: frame.y + (y - bounds.y) * scale });
  const transform = (box: Frame): string =>
    `<a:xfrm>${extent({ ...at(box), w: box.w * scale, h: box.h * scale })}</a:xfrm>`;
  const ids = new Map(placed.map(({ part }) => [part, ++slide.lastId]));
  const text = (spans: Span[], body: string, look: Partial<SetParagraph>): string =>
    `<p:txBody><a:bodyPr wrap="square" ${body}><a:noAutofit/></a:bodyPr><a:lstStyle/>` +
    `${paragraphsXml([{ spans, size, pitch: size * LINE_PITCH, align: 'center', colour: 'text', ...look }], slide)}</p:txBody>`;

  function partXml({ part, frame: box, text: room }: Placed): string {
    const { preset: form, adjust } = OUTLINES[part.shape];
    const share = adjust && Math.round(Math.min(0.5, adjust / Math.min(box.w, box.h)) * 100_000);
    const geometry = preset(form, share ? `<a:gd name="adj" fmla="val ${share}"/>` : '');
    // A rounded corner already keeps text this far from the edge.
    const corner = (adjust ?? 0) * 0.3;
    const inset = (length: number): number => emu(Math.max(0, length - corner) * scale);
    const insets = `lIns="${inset(GROUP_PADDING)}" tIns="${inset(GROUP_PADDING / 2)}" rIns="${inset(box.w - GROUP_PADDING - room.w - 2)}" bIns="0" anchor="t"`;
    const margin = part.shape === 'box' || part.shape === 'rounded' ? emu(8 * scale) : 0;
    const look = part.members
      ? `<a:noFill/>${outline('rule', 1.5)}`
      : fill('panel') + outline(part.shape === 'diamond' ? 'highlight' : 'accent', 1.75);
    const body = part.members
      ? text(part.spans, insets, { align: 'left', colour: 'muted' })
      : text(part.spans, `lIns="${margin}" tIns="0" rIns="${margin}" bIns="0" anchor="ctr"`, {});
    const name = `${part.members ? 'Group' : 'Node'} ${ids.get(part)}`;
    return `<p:sp><p:nvSpPr><p:cNvPr id="${ids.get(part)}" name="${name}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>${transform(box)}${geometry}${look}</p:spPr>${body}</p:sp>`;
  }

  function routeXml({ link, start, end, points, label }: Route): string {
    const id = ++slide.lastId;
    const head = `type="${HEADS[link.head ?? 'arrow']}"${link.style === 'thick' ? '' : ' w="lg" len="med"'}`;
    const ends = `${hasHead(link, 'start') ? `<a:headEnd ${head}/>` : ''}${hasHead(link, 'end') ? `<a:tailEnd ${head}/>` : ''}`;
    const dash = link.style === 'dashed' ? '<a:prstDash val="dash"/>' : '';
    const connector = connectorXml(id, {
      start: { id: ids.get(link.from), site: start.index },
      end: { id: ids.get(link.to), site: end.index },
      description: `${nameOf(link.from)} ${hasHead(link, 'start') ? '↔' : hasHead(link, 'end') ? '→' : '–'} ${nameOf(link.to)}`,
      look: connectorGeometry(points.map(at)) + outline('muted', link.style === 'thick' ? 3.5 : 1.75, dash + ends),
    });
    if (!label) return connector;
    return (
      `${connector}<p:sp><p:nvSpPr><p:cNvPr id="${++slide.lastId}" name="Label of arrow ${id}"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>` +
      `<p:spPr>${transform(label)}${preset('rect')}<a:noFill/></p:spPr>${text(link.spans, NO_INSETS, { colour: 'muted' })}</p:sp>`
    );
  }

  return placed.map(partXml).join('') + routes.map(routeXml).join('');
}

function nameOf({ spans }: Part): string {
  return plainText(spans).replaceAll('\n', ' ');
}
