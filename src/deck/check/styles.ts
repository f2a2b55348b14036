import { at, child, children, type Element } from './xml.js';

/** What the text on one slide can inherit from. */
export interface Styles {
  layout?: Element;
  master?: Element;
  /** The presentation's `p:defaultTextStyle`. */
  defaults?: Element;
  /** The theme's `a:fontScheme`. */
  fonts?: Element;
}

interface Ancestry {
  /** The shape, then the placeholders that it follows. */
  shapes: Element[];
  /** The list styles behind the shape's own. */
  lists: (Element | undefined)[];
}

const FOOTERS = new Set(['dt', 'ftr', 'sldNum', 'hdr']);

export function placeholderOf(shape: Element): Element | undefined {
  return at(children(shape)[0], 'nvPr', 'ph');
}

export function ancestry(shape: Element, { layout, master, defaults }: Styles): Ancestry {
  const own = placeholderOf(shape);
  if (!own) return { shapes: [shape], lists: [defaults] };
  const { idx, type } = own.attributes;
  const inLayout =
    (idx
      ? find(layout, (other) => other.attributes.idx === idx && (!type || kindOf(other) === kindOf(own)))
      : undefined) ??
    find(layout, (other) => (other.attributes.type ?? 'obj') === (type ?? 'obj')) ??
    find(layout, (other) => kindOf(other) === kindOf(own));
  const kind = kindOf((inLayout && placeholderOf(inLayout)) ?? own);
  const parents = [inLayout, find(master, (other) => kindOf(other) === kind)].filter((each) => each !== undefined);
  const ofMaster = child(child(master, 'txStyles'), FOOTERS.has(kind) ? 'otherStyle' : `${kind}Style`);
  return {
    shapes: [shape, ...parents],
    lists: [...parents.map((parent) => at(parent, 'txBody', 'lstStyle')), ofMaster, defaults],
  };
}

/** A master has one placeholder of each kind. */
function kindOf({ attributes: { type } }: Element): string {
  if (type === 'title' || type === 'ctrTitle') return 'title';
  return type && FOOTERS.has(type) ? type : 'body';
}

function find(sheet: Element | undefined, matches: (placeholder: Element) => boolean): Element | undefined {
  return children(at(sheet, 'cSld', 'spTree'), 'sp').find((shape) => {
    const placeholder = placeholderOf(shape);
    return placeholder !== undefined && matches(placeholder);
  });
}
