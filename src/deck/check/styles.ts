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

interface Level {
  levels: (Element | undefined)[];
  defaults: (Element | undefined)[];
}

type Memory<Value> = WeakMap<object, Map<string, Value>>;

const ancestries: Memory<Ancestry> = new WeakMap();
const knownLevels: Memory<Level> = new WeakMap();
const FOOTERS = new Set(['dt', 'ftr', 'sldNum', 'hdr']);

export function placeholderOf(shape: Element): Element | undefined {
  return at(children(shape)[0], 'nvPr', 'ph');
}

export function ancestry(shape: Element, styles: Styles): Ancestry {
  const own = placeholderOf(shape);
  if (!own) return { shapes: [shape], lists: [styles.defaults] };
  const key = `${own.attributes.type} ${own.attributes.idx}`;
  const { shapes, lists } = remembered(ancestries, styles.layout ?? styles, key, () => ancestryOf(own, styles));
  return { shapes: [shape, ...shapes], lists };
}

/** What a paragraph at this level, counted from 0, and its runs inherit from these list styles. */
export function levelOf(lists: readonly (Element | undefined)[], level: number): Level {
  return remembered(knownLevels, lists, `lvl${level + 1}pPr`, (name) => {
    const levels = lists.flatMap((list) => [child(list, name), child(list, 'defPPr')]).filter(Boolean);
    return { levels, defaults: levels.map((properties) => child(properties, 'defRPr')) };
  });
}

/** Most slides ask the same few layouts the same few things. */
function remembered<Value>(memory: Memory<Value>, owner: object, key: string, find: (key: string) => Value): Value {
  const known = memory.get(owner) ?? new Map<string, Value>();
  if (!known.has(key)) memory.set(owner, known.set(key, find(key)));
  return known.get(key) as Value;
}

function ancestryOf(own: Element, { layout, master, defaults }: Styles): Ancestry {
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
    shapes: parents,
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
