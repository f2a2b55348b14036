import { parse, type TNode } from 'txml/txml';
import { withEntities } from '../../../system/index.js';

export type Value = string | number | boolean | Uint8Array | Value[] | { [name: string]: Value };

export function callXml(method: string, params: readonly Value[]): string {
  const list = params.map((param) => `<param>${valueXml(param)}</param>`).join('');
  return `<?xml version="1.0"?><methodCall><methodName>${method}</methodName><params>${list}</params></methodCall>`;
}

/** Nothing if it is not a whole reply. What PHP prints ahead of one, such as a notice, is passed over. */
export function readReply(text: string): { value: Value; isFault: boolean } | undefined {
  const [start, end] = [text.indexOf('<methodResponse>'), text.lastIndexOf('</methodResponse>')];
  if (start < 0 || end < start) return undefined;
  try {
    const options = { selfClosingTags: [], keepWhitespace: true, decodeEntities: true };
    const [outcome] = elementsIn(parse(text.slice(start), options)[0] as TNode);
    const isFault = outcome?.tagName === 'fault';
    const [value] = elementsIn(isFault ? outcome : elementsIn(outcome)[0]);
    return value && { value: readValue(value), isFault };
  } catch {
    return undefined;
  }
}

function valueXml(value: Value): string {
  return `<value>${typedXml(value)}</value>`;
}

function typedXml(value: Value): string {
  if (typeof value === 'string') return `<string>${withEntities(value)}</string>`;
  if (typeof value === 'number') return `<int>${value}</int>`;
  if (typeof value === 'boolean') return `<boolean>${Number(value)}</boolean>`;
  if (value instanceof Uint8Array) return `<base64>${Buffer.from(value).toString('base64')}</base64>`;
  if (Array.isArray(value)) return `<array><data>${value.map(valueXml).join('')}</data></array>`;
  const members = Object.entries(value).map(([name, one]) => `<member><name>${name}</name>${valueXml(one)}</member>`);
  return `<struct>${members.join('')}</struct>`;
}

function readValue(value: TNode): Value {
  const [typed] = elementsIn(value);
  if (!typed) return textIn(value);
  const { tagName } = typed;
  if (tagName === 'array') return elementsIn(elementsIn(typed)[0]).map(readValue);
  if (tagName === 'struct')
    return Object.fromEntries(
      elementsIn(typed)
        .map(elementsIn)
        .map(([name, member]) => [textIn(name as TNode), readValue(member as TNode)]),
    );
  if (tagName === 'int' || tagName === 'i4') return Number(textIn(typed));
  if (tagName === 'boolean') return textIn(typed).trim() === '1';
  // As text it would be empty, which says that a page is missing.
  if (tagName === 'nil') return false;
  return tagName === 'base64' ? Buffer.from(textIn(typed), 'base64') : textIn(typed);
}

function elementsIn(node: TNode | undefined): TNode[] {
  return node?.children.filter((child) => typeof child !== 'string') ?? [];
}

function textIn({ children }: TNode): string {
  return children.filter((child) => typeof child === 'string').join('');
}
