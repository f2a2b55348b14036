import { readChart } from './chart.js';
import { type Box, type Frame, frameOf, type Placer, within } from './geometry.js';
import type { Part } from './package.js';
import { ancestry, placeholderOf, type Styles } from './styles.js';
import type { Subject } from './subject.js';
import { readTable } from './table.js';
import { readTextShape } from './text-shape.js';
import { at, child, children, descendants, type Element, inheritedChild, isOn, nameOf, reference } from './xml.js';

export interface Sheet {
  part: Part;
  styles: Styles;
  /** The slide's edges. */
  edges: Box;
  /** A layout's or master's placeholders are prompts, which the audience never sees. */
  template?: 'layout' | 'master';
}

/** Everything in a shape tree that shows text. */
export async function readShapes(
  tree: Element | undefined,
  sheet: Sheet,
  place: Placer = (frame) => frame,
): Promise<Subject[]> {
  const found: (Subject | Subject[] | undefined)[] = [];
  for (const node of children(tree)) {
    const kind = nameOf(node);
    const { name, id, hidden } = child(children(node)[0], 'cNvPr')?.attributes ?? {};
    if (isOn(hidden) || (sheet.template && placeholderOf(node))) continue;
    const shape = `${name || `Shape ${id}`}${sheet.template ? ` (on the ${sheet.template})` : ''}`;
    if (kind === 'sp') found.push(readTextShape(node, shape, sheet.styles, place));
    else if (kind === 'grpSp') found.push(await readShapes(node, sheet, inGroup(node, place)));
    else if (kind === 'AlternateContent') found.push(await readShapes(children(node)[0], sheet, place));
    else if (kind === 'graphicFrame') found.push(await readGraphic(node, shape, sheet, place));
  }
  return found.flat().filter((subject) => subject !== undefined);
}

function inGroup(group: Element, place: Placer): Placer {
  const xfrm = at(group, 'grpSpPr', 'xfrm');
  const [outer, inner] = [frameOf(xfrm), frameOf(xfrm, 'chOff', 'chExt')];
  return outer && inner ? within(place(outer), inner) : place;
}

async function readGraphic(
  node: Element,
  shape: string,
  sheet: Sheet,
  place: Placer,
): Promise<Subject | Subject[] | undefined> {
  const looks = ancestry(node, sheet.styles).shapes.map((each) => child(each, 'spPr'));
  const stored = frameOf(inheritedChild([node, ...looks], 'xfrm'));
  if (!stored) return { shape, unmeasured: 'It has no position of its own or from its layout' };
  const frame = place(stored);
  const data = at(node, 'graphic', 'graphicData');
  const [table, chart, diagram] = [child(data, 'tbl'), child(data, 'chart'), child(data, 'relIds')];
  if (table) return readTable(table, shape, frame, sheet.styles);
  if (diagram) return readSmartArt(diagram, shape, frame, sheet);
  if (chart && data?.attributes.uri?.endsWith('/chart'))
    return readChart((await sheet.part.byId(reference(chart, 'id'))).root, shape, frame, sheet.edges);
  return { shape, unmeasured: 'It is an embedded object' };
}

/** PowerPoint saves the shapes that it last drew for a diagram, placed from the frame's corner. */
async function readSmartArt(links: Element, shape: string, frame: Frame, sheet: Sheet): Promise<Subject[]> {
  const model = await sheet.part.byId(reference(links, 'dm'));
  const id = descendants(model.root, 'dataModelExt')[0]?.attributes.relId;
  if (!id) return [{ shape, unmeasured: 'It is SmartArt that was saved without its drawing' }];
  const tree = child((await sheet.part.byId(id)).root, 'spTree');
  if (!child(tree, 'sp') && !child(tree, 'grpSp'))
    return [{ shape, unmeasured: 'It is SmartArt whose saved drawing is empty' }];
  const subjects = await readShapes(tree, sheet, within(frame, { ...frame, x: frame.width / 2, y: frame.height / 2 }));
  return subjects.map((subject) => ({ ...subject, shape }));
}
