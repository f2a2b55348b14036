import { decodeXML } from 'entities/decode';
import { MIB } from '../../core/index.js';
import { Lines } from './lines.js';
import { columnOf, type SharedStrings } from './sheet.js';

// Whatever is not a tag counts as text, comments and CDATA too, so malformed markup hides nothing.
const TAG = /<(\/?)([\w:.-]+)((?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?\/?)>/g;
const ATTRIBUTE = /\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const PARAGRAPH = /^(?:(?:\w+:)?(?:p|si|is)|text:h|text)$/;
const SHOWN = /^(?:\w+:)?t$|^text:/;
const BREAK = /(?:^|:)(?:br|cr|line-break|lineBreak)$/;
const SPACE = /:(?:tab|s|nbSpace|fwSpace)$/;
const TABLE = /:(?:tbl|table)$/;
const ROW = /(?:^|:)(?:tr|row|table-row)$/;
const CELL = /:(?:tc|(?:covered-)?table-cell)$/;
const SHEET_CELL = /^(?:x:)?c$/;
const SHEET_VALUE = /^(?:x:)?(?:v|is)$/;
const [MAX_NESTING, MAX_PARAGRAPH] = [1000, 16 * MIB];

interface Paragraph {
  shown: string;
  /** How it read before its tracked changes. */
  before: string;
  /** Field codes, which are split over runs as text is. */
  codes: string;
}

/**
 * Turns the XML of an OOXML, OpenDocument or HWPX part into a line for each paragraph or row. After these comes what
 * is not shown: deleted text, field codes and attribute values, such as link targets.
 */
export async function* officeText(xml: AsyncIterable<string>, strings: SharedStrings): AsyncGenerator<string> {
  const part = new Part(strings);
  let pending = '';
  for await (const chunk of xml) {
    const cut = chunk.lastIndexOf('<');
    if (cut >= 0) {
      yield part.read(pending + chunk.slice(0, cut));
      pending = '';
    }
    pending += chunk.slice(Math.max(cut, 0));
    if (pending.length > MAX_PARAGRAPH) throw tooLong();
  }
  yield part.read(pending) + part.finish();
}

function tooLong(): Error {
  return new Error(`it has a paragraph of over ${MAX_PARAGRAPH / MIB} MiB`);
}

function unescaped(text: string): string {
  // Spreadsheets have an escape of their own, such as _x000D_ for a carriage return.
  return decodeXML(text).replace(/_x([\dA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

class Part {
  readonly #lines = new Lines();
  readonly #strings: SharedStrings;
  /** The attributes of the sheet's cell that is open. */
  #cell: string | undefined;
  readonly #unseen = new Set<string>();
  readonly #elements: string[] = [];
  readonly #paragraphs: Paragraph[] = [];

  constructor(strings: SharedStrings) {
    this.#strings = strings;
  }

  read(xml: string): string {
    let done = 0;
    for (const { 0: tag, 1: closing, 2: name = '', 3: attributes = '', index } of xml.matchAll(TAG)) {
      if (index > done) this.#text(unescaped(xml.slice(done, index)));
      done = index + tag.length;
      if (!closing) this.#open(name, attributes);
      if (closing || attributes.endsWith('/')) this.#close();
    }
    this.#text(unescaped(xml.slice(done)));
    return this.#flush(this.#unseen.size > 1000);
  }

  finish(): string {
    while (this.#elements.length > 0) this.#close();
    return this.#flush(true);
  }

  #flush(withUnseen: boolean): string {
    if (withUnseen) {
      this.#lines.endRow();
      this.#lines.add([...this.#unseen].join('\n'));
      this.#unseen.clear();
    }
    return this.#lines.take();
  }

  #open(name: string, attributes: string): void {
    if (name.endsWith(':encryption-data')) throw new Error('it is protected by a password');
    if (this.#elements.push(name) > MAX_NESTING) throw new Error(`it has XML nested more than ${MAX_NESTING} deep`);
    if (PARAGRAPH.test(name)) this.#paragraphs.push({ shown: '', before: '', codes: '' });
    else if (BREAK.test(name)) this.#show('\n');
    else if (SPACE.test(name)) this.#show(' ');
    else if (TABLE.test(name)) this.#lines.startTable();
    else if (CELL.test(name)) this.#lines.startCell();
    else if (SHEET_CELL.test(name)) this.#cell = attributes;
    if (this.#cell !== undefined && SHEET_VALUE.test(name)) this.#lines.startCell(columnOf(this.#cell));
    for (const [, key = '', double, single] of attributes.matchAll(ATTRIBUTE)) {
      const value = double ?? single ?? '';
      if (value.length >= 8 && !key.startsWith('xmlns')) this.#unseen.add(unescaped(value));
    }
  }

  #close(): void {
    const name = this.#elements.pop() ?? '';
    if (ROW.test(name)) this.#lines.endRow();
    else if (SHEET_CELL.test(name)) this.#cell = undefined;
    const paragraph = PARAGRAPH.test(name) && this.#paragraphs.pop();
    if (!paragraph) return;
    this.#lines.add(paragraph.shown);
    if (/(?:^|:)si$/.test(name)) this.#strings.add(paragraph.shown);
    if (paragraph.before !== paragraph.shown) this.#unseen.add(paragraph.before);
    if (paragraph.codes) this.#unseen.add(paragraph.codes);
  }

  #text(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    const name = this.#elements.at(-1) ?? '';
    if (!paragraph) {
      // A formula would come between the cells of its row.
      if (this.#cell !== undefined && SHEET_VALUE.test(name)) this.#lines.add(this.#strings.resolve(this.#cell, text));
      else if (this.#cell === undefined && name && text.trim()) this.#lines.add(text);
      else this.#unseen.add(text);
    } else if (name === 'w:delText' || this.#elements.includes('w:moveFrom')) paragraph.before += text;
    else if (/instrText$/i.test(name)) paragraph.codes += text;
    else if (SHOWN.test(name) && !this.#elements.includes('rPh')) this.#show(text);
    else this.#unseen.add(text);
    if (paragraph && Math.max(paragraph.shown.length, paragraph.before.length) > MAX_PARAGRAPH) throw tooLong();
  }

  #show(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    if (!paragraph) return;
    paragraph.shown += text;
    if (!this.#elements.includes('w:ins')) paragraph.before += text;
  }
}
