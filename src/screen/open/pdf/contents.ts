import type { PDFDocumentProxy } from 'unpdf/pdfjs';
import { damagedPdf, type Found } from './reply.js';

/** A line's first word is no ordinary one: it has a digit, or a capital within it. */
const KEY_GOES_ON = /^(?:\d|\w[\w+/-]*?(?:\d|[A-Z]))/;

/** Everything that PDF.js can tell of a document: pages, annotations, form fields, properties and attachments. */
export async function* contentsOf(pdf: PDFDocumentProxy): AsyncGenerator<Found> {
  const attachments = new Map(await pdf.getAttachments());
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
    const annotations = await page.getAnnotations({ intent: 'any' });
    for (const { fileId, file } of annotations) if (file) attachments.set(fileId, file);
    const rest = linesOf([unwrapped(text), annotations, await page.getJSActions()]);
    yield { name: `page ${number}`, content: `${text}\n${rest}` };
    page.cleanup();
  }

  const { info, metadata } = await pdf.getMetadata();
  const more = await Promise.all([pdf.getOutline(), pdf.getFieldObjects(), pdf.getJSActions()]);
  yield { name: 'properties', content: linesOf([info, metadata?.getRaw(), more, attachments]) };

  for (const [id, { filename, content }] of attachments) {
    const bytes = content ?? (await pdf.getAttachmentContent(id));
    if (!bytes) throw damagedPdf();
    yield { name: filename, content: bytes };
  }
}

/** A long key does not fit a line, so lines are joined again where the break falls within something like one. */
function unwrapped(text: string): string[] {
  const groups: string[][] = [];
  let previous = '';
  for (const line of text.split('\n')) {
    const isWrapped = /[\w+/=.-]{16}$|\w[-_]$/.test(previous.slice(-16)) && KEY_GOES_ON.test(line);
    if (isWrapped) groups.at(-1)?.push(line);
    else groups.push([line]);
    previous = line;
  }
  return groups.filter((lines) => lines.length > 1).map((lines) => lines.join(''));
}

/** Every distinct string within a value, one a line. A form field also appears with its name, as a label. */
function linesOf(root: unknown): string {
  const lines = new Set<string>();
  const values = new Set([root]);
  for (const value of values) {
    if (typeof value === 'string') lines.add(value);
    if (typeof value !== 'object' || !value || ArrayBuffer.isView(value)) continue;
    if ('fieldName' in value && 'fieldValue' in value && typeof value.fieldValue === 'string') {
      lines.add(`${value.fieldName}: ${value.fieldValue}`);
    }
    for (const inner of value instanceof Map ? value.values() : Object.values(value)) values.add(inner);
  }
  return [...lines].join('\n');
}
