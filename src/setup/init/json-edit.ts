// jsonc-parser's own `modify` reformats the neighbours of an edit and drops their comments, so only its tree is used.
import { type JSONPath, type Node, type ParseError, parseTree } from 'jsonc-parser';

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//g;

/** The tree of a JSON text that may have comments and a BOM. `errors` receives what is wrong with it. */
export function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  return parseTree(text.replace(/^\uFEFF/, ' '), errors);
}

/** Of two equal keys the last counts, as it does for the hosts. */
export function nodeAt(root: Node | undefined, path: JSONPath): Node | undefined {
  return path.reduce((node, step) => {
    if (typeof step === 'number') return node?.type === 'array' ? node.children?.[step] : undefined;
    const properties = node?.type === 'object' ? node.children : [];
    return properties?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  }, root);
}

/** Adds a value at the end of a list, or under `key` at the end of an object, in the file's own layout. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const end = text.slice(0, close).trimEnd().length;
  const onOneLine = last ? !text.slice(container.offset, close).includes('\n') : !/\n./.test(text) && container.parent;
  const step = onOneLine ? '' : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ');
  const lineEnd = onOneLine ? '' : (/\r?\n/.exec(text)?.[0] ?? '\n');
  const outer = onOneLine ? '' : (/^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? '');
  const entry = `\n${key === undefined ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, step)}`;
  const added = entry.replaceAll('\n', lineEnd + outer + step) + (!last && end === close ? lineEnd + outer : '');
  const grown = splice(text, end, end, added);
  return last ? splice(grown, endOf(last), endOf(last), ',') : grown;
}

/** The reverse of `append`. Comments around the value stay. */
export function remove(text: string, value: Node): string {
  const entry = value.parent?.type === 'property' ? value.parent : value;
  const container = entry.parent as Node;
  const siblings = container.children ?? [];
  const before = text.slice(0, entry.offset).trimEnd().length;
  const after = text.slice(endOf(entry), endOf(container) - 1);
  if (before === container.offset + 1 && after.trim() === '') return splice(text, before, endOf(container) - 1, '');

  const bare = text.replace(STRING_OR_COMMENT, (match) => (match.startsWith('"') ? match : ' '.repeat(match.length)));
  // What follows on the entry's line must not slide into a comment on the line above.
  const start = bare[before - 1] === ' ' && !/^,?[ \t]*\r?\n/.test(after) ? entry.offset : before;
  if (entry !== siblings.at(-1)) {
    const comma = bare.indexOf(',', endOf(entry));
    return splice(splice(text, comma, comma + 1, ''), start, endOf(entry), '');
  }
  const shorter = splice(text, start, endOf(entry), '');
  const comma = bare.lastIndexOf(',', entry.offset);
  return siblings.length > 1 ? splice(shorter, comma, comma + 1, '') : shorter;
}

export function replace(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, from: number, to: number, inserted: string): string {
  return text.slice(0, from) + inserted + text.slice(to);
}
