const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const OFFICE = 'http://schemas.openxmlformats.org';

export const RELATIONSHIPS = `${OFFICE}/officeDocument/2006/relationships`;
export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Composed, and without what XML cannot hold. Of the control characters only tabs and line feeds stay. */
export function printable(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')
    .normalize('NFC');
}

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (sign) => ESCAPES[sign] as string);
}

/** A whole part of the document, such as its body or its styles. */
export function part(root: string, content: string): string {
  const namespaces = `xmlns:w="${OFFICE}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}" xmlns:wp="${OFFICE}/drawingml/2006/wordprocessingDrawing" xmlns:a="${OFFICE}/drawingml/2006/main" xmlns:pic="${OFFICE}/drawingml/2006/picture"`;
  return `${DECLARATION}<w:${root} ${namespaces}>${content}</w:${root}>`;
}

export function shading(colour: string): string {
  return `<w:shd w:val="clear" w:color="auto" w:fill="${colour}"/>`;
}

/** `width` is in eighths of a point, and `gap` in points. */
export function border(side: string, colour: string, width: number, gap: number): string {
  return `<w:${side} w:val="single" w:sz="${width}" w:space="${gap}" w:color="${colour}"/>`;
}
