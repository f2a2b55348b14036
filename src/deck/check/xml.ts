import { parse, type TNode } from 'txml/txml';

export type Element = TNode;
type Maybe = Element | undefined;

const EMU_PER_POINT = 12_700;
const NONE: Element['children'] = [];
const COLON = 0x3a;
/** Markup that no measurement reads, such as colours and borders. It is half of a deck, and left in it is only slower. */
const IDLE =
  /<(a:(?:ln[LRTB]?|solidFill|buClr)|p:(?:cNvSpPr|clrMapOvr|style))(?: [^<>/]*)?>.{0,400}?<\/\1>|<a:(?:ea|cs|font|buFont|avLst)\b[^<>]*\/>/g;

/** The root element. It throws on text that is not a whole document. */
export function parseXml(xml: string): Element {
  const nodes = parse(xml.replace(IDLE, ''), {
    selfClosingTags: [],
    keepWhitespace: true,
    decodeEntities: xml.includes('&'),
  });
  const root = nodes.find((node): node is Element => typeof node !== 'string' && !node.tagName.startsWith('?'));
  // The parser takes a document that breaks off for a short one.
  if (!root || !(root.selfClosed || xml.includes(`</${root.tagName}`))) throw new Error('it is not whole XML');
  return root;
}

/** Prefixes are the writer's choice, so names are compared without them. */
export function is(node: Element | string, name: string): node is Element {
  if (typeof node === 'string') return false;
  const start = node.tagName.length - name.length;
  return (start === 0 || (start > 0 && node.tagName.charCodeAt(start - 1) === COLON)) && node.tagName.endsWith(name);
}

export function nameOf({ tagName }: Element): string {
  return tagName.slice(tagName.indexOf(':') + 1);
}

export function child(parent: Maybe, name: string): Maybe {
  const nodes = parent?.children ?? NONE;
  // An index, because an iterator is slow until the engine has warmed up, and a run is over by then.
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index] as Element | string;
    if (is(node, name)) return node;
  }
  return undefined;
}

export function at(parent: Maybe, ...path: string[]): Maybe {
  return path.reduce(child, parent);
}

export function children(parent: Maybe, name?: string): Element[] {
  return (parent?.children ?? []).filter((node): node is Element => (name ? is(node, name) : typeof node !== 'string'));
}

export function descendants(parent: Maybe, name: string): Element[] {
  return children(parent).flatMap((node) => (is(node, name) ? [node] : descendants(node, name)));
}

export function textOf(node: Maybe): string {
  return node?.children.filter((part) => typeof part === 'string').join('') ?? '';
}

/** The attribute of the first element that has it. Inheritance is a list of elements, nearest first. */
export function inherited(chain: readonly Maybe[], name: string): string | undefined {
  for (let index = 0; index < chain.length; index++) {
    const value = chain[index]?.attributes[name];
    if (typeof value === 'string') return value;
  }
  return undefined;
}

export function inheritedChild(chain: readonly Maybe[], name: string): Maybe {
  for (let index = 0; index < chain.length; index++) {
    const found = child(chain[index], name);
    if (found) return found;
  }
  return undefined;
}

/** A prefixed attribute such as `r:id`. */
export function reference(node: Maybe, name: string): string | undefined {
  return Object.entries(node?.attributes ?? {}).find(([key]) => key.endsWith(`:${name}`))?.[1] ?? undefined;
}

export function toNumber(value: string | null | undefined, fallback = 0): number {
  const number = value ? Number(value) : fallback;
  if (!Number.isFinite(number)) throw new Error(`"${value?.slice(0, 20)}" stands where a number should`);
  return number;
}

export function points(value: string | null | undefined, fallback = 0): number {
  return value ? toNumber(value) / EMU_PER_POINT : fallback;
}

/** Stored as 62500 or as 62.5%. */
export function fraction(value: string | null | undefined, fallback: number): number {
  if (!value) return fallback;
  return value.endsWith('%') ? toNumber(value.slice(0, -1)) / 100 : toNumber(value) / 100_000;
}

export function isOn(value: string | null | undefined, fallback = false): boolean {
  return value ? value === '1' || value === 'true' : fallback;
}
