import { posix } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { errorText, MIB } from '../../core/index.js';
import { decode, membersOf, type Unzipped } from './members.js';
import { children, type Element, parseXml } from './xml.js';

const LARGEST_PART = 32 * MIB;
const MOST_XML = 512 * MIB;

type Link = Element['attributes'];

/** An XML file in the package, and the way to those that it refers to. */
export interface Part {
  root: Element;
  /** Throws if the part is not there. */
  byId(id: string | null | undefined): Promise<Part>;
  /** The first part related in this way, such as `slideLayout`. These are shared, so each is read once. */
  byType(type: string): Promise<Part | undefined>;
}

/** The package's main part. Every error's message is a reason fit to show. */
export async function openPackage(deck: Buffer | Unzipped): Promise<Part | undefined> {
  const members = new Map(membersOf(deck).map((member) => [partKey(member.name), member]));
  const shared = new Map<string, Part>();
  // Most slides have the very same list of relationships.
  const lists = new Map<string, Link[]>();
  let total = 0;

  async function textOf(name: string): Promise<string> {
    const member = members.get(name);
    if (!member) throw new Error(`its part ${name} is missing`);
    total += member.size;
    if (member.size > LARGEST_PART) throw new Error(`its part ${name} is over the limit of ${LARGEST_PART / MIB} MiB`);
    if (total > MOST_XML) throw new Error(`its slides are over the limit of ${MOST_XML / MIB} MiB`);
    return decode(await member.read());
  }

  async function linksOf(name: string): Promise<Omit<Part, 'root'>> {
    const folder = name.slice(0, name.lastIndexOf('/') + 1);
    const list = `${folder}_rels/${name.slice(folder.length)}.rels`;
    const text = members.has(list) ? await textOf(list) : '<none/>';
    const links = lists.get(text) ?? children(parsePart(list, text)).map(({ attributes }) => attributes);
    lists.set(text, links);
    const targets = new Map(links.map((link) => [link.Id, link.Target]));
    const resolve = (target: string): string => partKey(posix.resolve(folder, target));
    return {
      async byId(id: string | null | undefined): Promise<Part> {
        const target = targets.get(id);
        if (!target) throw new Error(`its part ${name} refers to something that is missing`);
        return open(resolve(target));
      },
      async byType(type: string): Promise<Part | undefined> {
        const target = links.find((link) => link.Type?.endsWith(`/${type}`))?.Target;
        if (!target) return undefined;
        const key = folder + target;
        if (!shared.has(key)) shared.set(key, await open(resolve(target)));
        return shared.get(key);
      },
    };
  }

  async function open(name: string): Promise<Part> {
    return { root: parsePart(name, await textOf(name)), ...(await linksOf(name)) };
  }

  return (await linksOf('/')).byType('officeDocument');
}

function parsePart(name: string, text: string): Element {
  try {
    return parseXml(text);
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    throw new Error(`its part ${name} is damaged (${errorText(cause).split('\n')[0]})`, { cause });
  }
}

/** Part names ignore letter case, and writers differ on escaping them. */
function partKey(name: string): string {
  const plain = name.includes('%') ? decodePath(name) : name;
  return `${plain.startsWith('/') ? '' : '/'}${plain.toLowerCase()}`;
}
