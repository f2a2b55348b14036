import type { Flow, Setting } from '../layout/flow.js';
import { plainText } from '../text/spans.js';
import type { Diagram } from './content.js';
import { Drawings, sizeIn } from './fit.js';
import { NOMINAL } from './geometry.js';
import { type Graph, type Part, toGraph } from './graph.js';
import { tooLarge, tooTangled } from './problems.js';
import { diagramXml } from './xml.js';

const LARGEST = 28;
// A diagram's type may be this much smaller than the text beside it.
const UNDER_BODY = 6;

/** A diagram is never cut. It takes the height that the text leaves, and stands in the middle of it. */
export function measureDiagram(diagram: Diagram): (setting: Setting) => Flow {
  const graph = toGraph(diagram);
  const drawings = new Drawings(graph);
  return ({ size, floor, room }) => {
    const alone = drawings.best(room, floor);
    if (!alone)
      throw drawings.tangled ? tooTangled(diagram, floor, busiest(graph)) : tooLarge(diagram, floor, wordiest(graph));
    const least = Math.max(floor, Math.min(size - UNDER_BODY, sizeIn(room, alone.bounds)));
    // Only as a last resort is it rearranged to share its slide.
    const height = size > floor ? Math.min(room.h, (alone.bounds.h * least) / NOMINAL) : drawings.lowest(room, floor);
    return {
      rowName: 'This diagram',
      rows: [{ height, gap: 0, keepWithNext: false, line: diagram.line }],
      overhead: 0,
      stretch: room.h - height,
      place(_from, _to, frame) {
        const drawing = drawings.best(frame, floor);
        if (!drawing) throw tooLarge(diagram, floor, wordiest(graph));
        const type = Math.max(floor, Math.min(LARGEST, Math.floor(sizeIn(frame, drawing.bounds))));
        const [w, h] = [(drawing.bounds.w * type) / NOMINAL, (drawing.bounds.h * type) / NOMINAL];
        const centred = { x: frame.x + (frame.w - w) / 2, y: frame.y + (frame.h - h) / 2, w, h };
        return { kind: 'diagram', frame: centred, xml: (slide) => diagramXml(drawing, centred, type, slide) };
      },
    };
  };
}

function wordiest({ parts, links }: Graph): string {
  const texts = [...parts, ...links].map(({ spans }) => plainText(spans).replaceAll('\n', ' '));
  return texts.sort((a, b) => b.length - a.length)[0] ?? '';
}

function busiest({ parts, links }: Graph): string {
  const arrows = (part: Part): number => links.filter(({ from, to }) => from === part || to === part).length;
  return plainText([...parts].sort((a, b) => arrows(b) - arrows(a))[0]?.spans ?? []).replaceAll('\n', ' ');
}
