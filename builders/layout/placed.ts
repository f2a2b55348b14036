import type { Box, Placed, PlacedArrow, PlacedShape, PlacedText, Point } from '../content.js';
import { boxTooSmall, offTheSlide, underFloor } from '../problems.js';
import { toSpans } from '../text/spans.js';
import { LINE_PITCH, wrap } from '../text/wrap.js';
import {
  between,
  type FillShape,
  type Frame,
  inset,
  type LineEnd,
  type LineShape,
  PADDING,
  type SetParagraph,
  type Shape,
  type Sizes,
  SLIDE,
  sizesDown,
} from './page.js';
import { measurePicture, pictureShape } from './picture.js';

const INCH = 72;
// Inches given to two places miss an edge by up to this many points.
const NEAR = 0.75;
const PRESETS = { rectangle: 'rect', rounded: 'roundRect', ellipse: 'ellipse' } as const;
const INKS = { panel: 'text', accent: 'background', cover: 'onCover' } as const;

/** In the order given, with the arrows on top. */
export async function placedShapes(placed: readonly Placed[], sizes: Sizes): Promise<Shape[]> {
  const shapes: Shape[] = [];
  for (const item of placed) {
    if (item.kind === 'arrow') continue;
    const frame = frameOf(item);
    if (item.kind === 'picture') shapes.push(pictureShape(await measurePicture(item), frame));
    else if (item.kind === 'shape') shapes.push(filled(item, frame, sizes));
    else {
      const paragraph = { ...fitText(item, frame, sizes), align: item.align };
      shapes.push({ kind: 'text', role: 'label', frame, paragraphs: [paragraph] });
    }
  }
  const targets = shapes.filter((shape) => shape.kind === 'fill');
  return [...shapes, ...placed.filter((item) => item.kind === 'arrow').map((item) => arrow(item, targets))];
}

function onSlide({ x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x * INCH <= SLIDE.w + 0.01 && y * INCH <= SLIDE.h + 0.01;
}

function frameOf({ kind, x, y, w, h, line }: Box & Pick<Placed, 'kind'>): Frame {
  if (!(w > 0 && h > 0 && onSlide({ x, y }) && onSlide({ x: x + w, y: y + h }))) throw offTheSlide(kind, line);
  return { x: x * INCH, y: y * INCH, w: w * INCH, h: h * INCH };
}

function filled(item: PlacedShape, frame: Frame, sizes: Sizes): FillShape {
  const { shape = 'rectangle', fill = 'panel', text } = item;
  // What each preset keeps clear of text, by ECMA-376.
  const corner = shape === 'rounded' ? 0.049 * Math.min(frame.w, frame.h) : 0;
  const clear = shape === 'ellipse' ? { x: 0.147 * frame.w, y: 0.147 * frame.h } : { x: corner, y: corner };
  const room = inset(inset(frame, clear), PADDING.shape);
  const paragraphs: SetParagraph[] | undefined = text
    ? [{ ...fitText(item, room, sizes), align: 'center', colour: INKS[fill] }]
    : undefined;
  return { kind: 'fill', name: 'Shape', frame, colour: fill, preset: PRESETS[shape], paragraphs };
}

function fitText(
  { text = '', size: asked, line }: PlacedText | PlacedShape,
  room: Frame,
  { floor, body }: Sizes,
): SetParagraph {
  if (asked !== undefined && !(asked >= floor)) throw underFloor(asked, floor, line);
  const spans = toSpans(text);
  const least = asked ?? floor;
  const size = sizesDown(asked ?? body, least).find((trial) => {
    const { starts, widestLine, breaksWords } = wrap(spans, trial, room.w);
    return starts.length * trial * LINE_PITCH <= room.h && widestLine <= room.w && (!breaksWords || trial === least);
  });
  if (size === undefined) throw boxTooSmall(least, line);
  return { spans, size };
}

function arrow(item: PlacedArrow, targets: readonly FillShape[]): LineShape {
  if (!onSlide(item.from) || !onSlide(item.to)) throw offTheSlide('arrow', item.line);
  const [from, to] = [endAt(item.from, targets), endAt(item.to, targets)];
  return { kind: 'line', from, to, frame: between(from, to) };
}

function endAt(point: Point, targets: readonly FillShape[]): LineEnd {
  const end = { x: point.x * INCH, y: point.y * INCH };
  for (const shape of targets) {
    const { x, y, w, h } = shape.frame;
    const sites = [
      { x: x + w / 2, y },
      { x, y: y + h / 2 },
      { x: x + w / 2, y: y + h },
      { x: x + w, y: y + h / 2 },
    ];
    const site = sites.find((each) => Math.hypot(each.x - end.x, each.y - end.y) <= NEAR);
    if (site) return { ...site, glue: { shape, side: sites.indexOf(site) } };
  }
  return end;
}
