import type { Box } from './geometry.js';
import type { Unzipped } from './members.js';
import { openPackage, type Part } from './package.js';
import { readShapes, type Sheet } from './shapes.js';
import type { Subject } from './subject.js';
import { at, child, children, descendants, is, isOn, points, reference } from './xml.js';

const MOST_SLIDES = 10_000;
const MOST_SHAPES = 2000;

export interface Slide {
  sheet: Sheet;
  /** Its own text, and that of its layout and master. */
  subjects: Subject[];
  /** An animation takes something away, so not all of it shows at once. */
  hasExits: boolean;
}

export interface Presentation {
  edges: Box;
  /** Each reads one slide, in the order shown. */
  slides: (() => Promise<Slide>)[];
}

/** Every error's message is a reason fit to show. */
export async function openPresentation(deck: Buffer | Unzipped): Promise<Presentation> {
  const main = await openPackage(deck);
  if (!main || !is(main.root, 'presentation')) throw new Error('it holds no presentation');
  const ids = children(child(main.root, 'sldIdLst'), 'sldId');
  if (ids.length === 0) throw new Error('it has no slides');
  if (ids.length > MOST_SLIDES) throw new Error(`it is over the limit of ${MOST_SLIDES} slides`);
  const size = child(main.root, 'sldSz')?.attributes;
  const edges = { left: 0, top: 0, right: points(size?.cx, 720), bottom: points(size?.cy, 540) };
  if (!(edges.right > 0 && edges.bottom > 0)) throw new Error('its slides have no size');
  const defaults = child(main.root, 'defaultTextStyle');
  const templates = new Map<Part, Subject[]>();

  async function readSlide(part: Part): Promise<Slide> {
    if (!is(part.root, 'sld')) throw new Error('one of its slides is not a slide');
    const layout = await part.byType('slideLayout');
    const master = await layout?.byType('slideMaster');
    const fonts = at((await master?.byType('theme'))?.root, 'themeElements', 'fontScheme');
    const sheet = { part, edges, styles: { layout: layout?.root, master: master?.root, defaults, fonts } };
    let subjects = await readShapes(at(part.root, 'cSld', 'spTree'), sheet);
    let above = part;
    for (const [template, source] of [
      ['layout', layout],
      ['master', master],
    ] as const) {
      if (!source || !isOn(above.root.attributes.showMasterSp, true)) break;
      const shown =
        templates.get(source) ??
        (await readShapes(at(source.root, 'cSld', 'spTree'), { ...sheet, part: source, template }));
      templates.set(source, shown);
      subjects = subjects.concat(shown);
      above = source;
    }
    if (subjects.length > MOST_SHAPES) throw new Error(`a slide is over the limit of ${MOST_SHAPES} shapes with text`);
    const hasExits = descendants(child(part.root, 'timing'), 'cTn').some(takesAway);
    return { sheet, subjects, hasExits };
  }

  return { edges, slides: ids.map((id) => async () => readSlide(await main.byId(reference(id, 'id')))) };
}

function takesAway(step: Part['root']): boolean {
  return step.attributes.presetClass === 'exit' || descendants(step, 'cTn').some(takesAway);
}
