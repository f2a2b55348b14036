import { emu, extent, preset } from '../pptx/xml.js';
import type { Point } from './geometry.js';

const QUARTER_TURN = 5_400_000;
// Bends are stored as shares of the frame, so a frame with bends cannot be quite flat.
const THINNEST = 0.1;

/**
 * The stored form of a path of level and upright segments. A preset connector leaves its frame's top left corner
 * sideways and ends in the opposite corner, so one that leaves upright is turned, and flips do the rest.
 */
export function connectorGeometry(points: readonly Point[]): string {
  const [start, second, end] = [points[0], points[1], points.at(-1)] as [Point, Point, Point];
  const bent = points.length > 2;
  const turned = bent && Math.abs(second.x - start.x) < Math.abs(second.y - start.y);
  const local = ({ x, y }: Point): Point =>
    turned ? { x: y - start.y, y: start.x - x } : { x: x - start.x, y: y - start.y };
  const reach = local(end);
  const [w, h] = [reach.x, reach.y].map((length) => emu(Math.max(Math.abs(length), bent ? THINNEST : 0)) / emu(1)) as [
    number,
    number,
  ];
  const [flipH, flipV] = [reach.x < -0.01, reach.y < -0.01];
  const bends = points.slice(1, -2).map((point, index) => {
    const share = index % 2 ? local(point).y / (flipV ? -h : h) : local(point).x / (flipH ? -w : w);
    return `<a:gd name="adj${index + 1}" fmla="val ${Math.round(share * 100_000)}"/>`;
  });
  const frame = { x: (start.x + end.x - w) / 2, y: (start.y + end.y - h) / 2, w, h };
  const turns = `${turned ? ` rot="${QUARTER_TURN}"` : ''}${flipH ? ' flipH="1"' : ''}${flipV ? ' flipV="1"' : ''}`;
  const form = bent ? `bentConnector${points.length - 1}` : 'straightConnector1';
  return `<a:xfrm${turns}>${extent(frame)}</a:xfrm>${preset(form, bends.join(''))}`;
}
