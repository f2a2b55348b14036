import { decodeXML } from 'entities/decode';
import { strFromU8, unzipSync } from 'fflate';

/** The XML parts of a .docx by path, and its other files as empty text. */
export function docxParts(bytes: Uint8Array): Record<string, string> {
  const files = Object.entries(unzipSync(bytes));
  return Object.fromEntries(files.map(([path, data]) => [path, /\.(?:xml|rels)$/.test(path) ? strFromU8(data) : '']));
}

/** A .docx as Drive exports it in plain text once it is a Doc. It shares no code with the writer. */
export function docxText(bytes: Uint8Array): string {
  const parts = docxParts(bytes);
  const document = parts['word/document.xml'];
  if (!document) throw new Error('This is not a .docx.');
  const markerOf = listMarkers(parts['word/numbering.xml'] ?? '');
  const noteIds: string[] = [];
  const lines = [read(document, markerOf, noteIds)];
  const notes = elementsById(parts['word/footnotes.xml'] ?? '', 'footnote', 'id');
  if (noteIds.length > 0) lines.push('________________');
  for (const [index, id] of noteIds.entries()) lines.push(`[${index + 1}]${read(notes.get(id) ?? '', markerOf, [])}`);
  return `\ufeff${lines.join('\n').replaceAll('\n', '\r\n')}`;
}

function read(xml: string, markerOf: (list: string, level: number) => string, noteIds: string[]): string {
  let text = '';
  let level = 0;
  let isFirstCell = true;
  for (const [, name, attributes = '', after = ''] of xml.matchAll(/<(\/?[\w:]+)([^>]*)>([^<]*)/g)) {
    const value = /w:(?:val|id)="([^"]*)"/.exec(attributes)?.[1] ?? '';
    if (name === 'w:t') text += decodeXML(after);
    else if (name === 'w:br' || name === '/w:p') text += '\n';
    else if (name === 'w:tab') text += '\t';
    else if (name === 'w:tbl') isFirstCell = true;
    else if (name === 'w:ilvl') level = Number(value);
    else if (name === 'w:numId') text += '   '.repeat(level) + markerOf(value, level);
    else if (name === 'w:footnoteReference') text += `[${noteIds.push(value)}]`;
    else if (name === 'w:tc') {
      if (!isFirstCell) text += '\t';
      isFirstCell = false;
    }
  }
  return text.replace(/\n$/, '');
}

function listMarkers(xml: string): (list: string, level: number) => string {
  const lists = elementsById(xml, 'num', 'numId');
  const definitions = elementsById(xml, 'abstractNum', 'abstractNumId');
  const counts = new Map<string, number[]>();
  return (list, level) => {
    const id = /w:val="(\d+)"/.exec(lists.get(list) ?? '')?.[1] ?? '';
    const format = elementsById(definitions.get(id) ?? '', 'lvl', 'ilvl').get(String(level));
    if (!format) throw new Error(`List ${list} has no level ${level}.`);
    if (format.includes('"bullet"')) return '* ';
    const count = (counts.get(id) ?? []).slice(0, level + 1);
    count[level] = (count[level] ?? Number(/w:start w:val="(\d+)"/.exec(format)?.[1]) - 1) + 1;
    counts.set(id, count);
    return `${count[level]}. `;
  };
}

function elementsById(xml: string, name: string, id: string): Map<string, string> {
  const pattern = new RegExp(`<w:${name} [^>]*?w:${id}="([^"]*)"[^>]*>(.*?)</w:${name}>`, 'gs');
  return new Map(Array.from(xml.matchAll(pattern), ([, key = '', content = '']) => [key, content]));
}
