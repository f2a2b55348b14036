import type { PDFDocumentProxy } from 'unpdf/pdfjs';
import { damagedPdf, type Found } from './reply.js';

/** Everything that PDF.js can tell of a document: pages, annotations, form fields, properties and attachments. */
export async function* contentsOf(pdf: PDFDocumentProxy): AsyncGenerator<Found> {
  const attachments = new Map(await pdf.getAttachments());
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
    const annotations = await page.getAnnotations({ intent: 'any' });
    for (const { fileId, file } of annotations) if (file) attachments.set(fileId, file);
    yield { name: `page ${number}`, content: `${text}\n${linesOf([annotations, await page.getJSActions()])}` };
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
