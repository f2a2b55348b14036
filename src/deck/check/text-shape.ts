import { type Box, boundsOf, degrees, type Frame, frameOf, onSlide, ownBox, type Placer, spillOf } from './geometry.js';
import { anchored, centred, setText } from './lines.js';
import { readParagraphs } from './paragraphs.js';
import { ancestry, type Styles } from './styles.js';
import { lazily, type Subject, smallestOf } from './subject.js';
import { at, child, children, type Element, inherited, inheritedChild, isOn, nameOf, points, toNumber } from './xml.js';

/** The share of a preset shape's width and height that it keeps clear of text at the left, top, right and bottom. */
const MARGINS: Record<string, readonly number[]> = {
  ellipse: [0.146, 0.146, 0.146, 0.146],
  flowChartConnector: [0.146, 0.146, 0.146, 0.146],
  diamond: [0.25, 0.25, 0.25, 0.25],
  flowChartDecision: [0.25, 0.25, 0.25, 0.25],
  flowChartPreparation: [0.2, 0, 0.2, 0],
  flowChartInputOutput: [0.2, 0, 0.2, 0],
  flowChartPredefinedProcess: [0.125, 0, 0.125, 0],
  flowChartMagneticDisk: [0, 0.333, 0, 0.166],
  triangle: [0.25, 0.5, 0.25, 0],
};
const TURNS: Record<string, number> = { horz: 0, vert: 90, eaVert: 90, vert270: 270 };

/** A shape that holds text, or nothing if it holds none. */
export function readTextShape(node: Element, shape: string, styles: Styles, place: Placer): Subject | undefined {
  const body = child(node, 'txBody');
  if (!body) return undefined;
  const { shapes, lists } = ancestry(node, styles);
  const bodies = shapes.map((each) => at(each, 'txBody', 'bodyPr'));
  const fit = bodies.map(autofitOf).find(Boolean);
  const paragraphs = readParagraphs(body, { lists, fonts: styles.fonts, shrink: fit });
  const smallest = smallestOf(paragraphs.flatMap(({ runs }) => runs));
  if (children(body, 'p').some((paragraph) => child(paragraph, 'm')))
    return { shape, smallest, unmeasured: 'It holds an equation' };
  if (!smallest) return undefined;

  const looks = shapes.map((each) => child(each, 'spPr'));
  // SmartArt stores where the text goes beside where the shape goes.
  const textFrame = frameOf(child(node, 'txXfrm'));
  const stored = frameOf(inheritedChild(looks, 'xfrm'));
  const turn = TURNS[inherited(bodies, 'vert') ?? 'horz'];
  const unmeasured = obstacle(bodies);
  if (!stored) return { shape, smallest, unmeasured: 'It has no position of its own or from its layout' };
  if (turn === undefined) return { shape, smallest, unmeasured: 'Its letters are stacked' };
  if (unmeasured) return { shape, smallest, unmeasured };

  const placed = place(textFrame ? { ...textFrame, angle: textFrame.angle + stored.angle } : stored);
  const frame = turned(placed, turn, bodies);
  const preset = textFrame ? undefined : inheritedChild(looks, 'prstGeom')?.attributes.prst;
  const area = textArea(frame, MARGINS[preset ?? ''] ?? [], bodies, turn);
  const grows = fit !== undefined && nameOf(fit) === 'spAutoFit';
  const land = lazily((setting) => {
    const text = setText(paragraphs, area.right - area.left, inherited(bodies, 'wrap') !== 'none', setting);
    const lines = anchored(
      isOn(inherited(bodies, 'anchorCtr')) ? centred(text, area) : text,
      area,
      inherited(bodies, 'anchor'),
    );
    const ink = boundsOf(
      lines.map(({ left, top, right, bottom }) => [
        [left, top],
        [right, bottom],
      ]),
    );
    return { lines: lines.map((line) => onSlide(frame, line)), spill: grows ? undefined : spillOf(ink, ownBox(frame)) };
  });
  return { shape, smallest, land };
}

function autofitOf(body: Element | undefined): Element | undefined {
  return child(body, 'noAutofit') ?? child(body, 'normAutofit') ?? child(body, 'spAutoFit');
}

function obstacle(bodies: (Element | undefined)[]): string | undefined {
  if (toNumber(inherited(bodies, 'numCol')) > 1) return 'Its text runs in several columns';
  const warp = inheritedChild(bodies, 'prstTxWarp')?.attributes.prst ?? 'textNoShape';
  return warp === 'textNoShape' ? undefined : 'Its text is bent as WordArt';
}

/** The frame as the text sees it, with its lines running across. */
function turned(frame: Frame, turn: number, bodies: (Element | undefined)[]): Frame {
  const ofShape = isOn(inherited(bodies, 'upright')) ? 0 : frame.angle + (frame.flipV ? 180 : 0);
  const [width, height] = turn ? [frame.height, frame.width] : [frame.width, frame.height];
  return { ...frame, width, height, angle: ofShape + turn + degrees(inherited(bodies, 'rot')) };
}

function textArea(frame: Frame, margins: readonly number[], bodies: (Element | undefined)[], turn: number): Box {
  const inset = (side: number): number => {
    const ofShape = (side + turn / 90) % 4;
    const stated = points(inherited(bodies, `${'ltrb'[ofShape]}Ins`), ofShape % 2 ? 3.6 : 7.2);
    return stated + (margins[ofShape] ?? 0) * (side % 2 ? frame.height : frame.width);
  };
  const { left, top, right, bottom } = ownBox(frame);
  return { left: left + inset(0), top: top + inset(1), right: right - inset(2), bottom: bottom - inset(3) };
}
