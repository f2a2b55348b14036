import { decodeXML } from 'entities/decode';
import { MIB } from '../../core/index.js';

// Whatever is not a tag counts as text, comments and CDATA too, so malformed markup hides nothing.
const TAG = /<(\/?)([\w:.-]+)((?:\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*)?\/?)>/g;
const ATTRIBUTE = /\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const PARAGRAPH = /^(?:(?:\w+:)?(?:p|si|is)|text:h|text)$/;
const SHOWN = /^(?:\w+:)?t$|^text:/;
const BREAK = /(?:^|:)(?:br|cr|line-break|lineBreak)$/;
const SPACE = /:(?:tab|s|nbSpace|fwSpace)$/;
const [MAX_NESTING, MAX_PARAGRAPH] = [1000, 16 * MIB];

interface Paragraph {
  shown: string;
  /** How it read before its tracked changes. */
  before: string;
  /** Field codes, which are split over runs as text is. */
  codes: string;
}

/**
 * Turns the XML of an OOXML, OpenDocument or HWPX part into a line for each paragraph or cell. After these comes what
 * is not shown: deleted text, field codes and attribute values, such as link targets.
 */
export async function* officeText(xml: AsyncIterable<string>): AsyncGenerator<string> {
  const part = new Part();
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
  #lines = '';
  readonly #unseen = new Set<string>();
  readonly #elements: string[] = [];
  readonly #paragraphs: Paragraph[] = [];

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
    const lines = withUnseen ? `${this.#lines}${[...this.#unseen].join('\n')}\n` : this.#lines;
    if (withUnseen) this.#unseen.clear();
    this.#lines = '';
    return lines;
  }

  #open(name: string, attributes: string): void {
    if (name.endsWith(':encryption-data')) throw new Error('it is protected by a password');
    if (this.#elements.push(name) > MAX_NESTING) throw new Error(`it has XML nested more than ${MAX_NESTING} deep`);
    if (PARAGRAPH.test(name)) this.#paragraphs.push({ shown: '', before: '', codes: '' });
    else if (BREAK.test(name)) this.#show('\n');
    else if (SPACE.test(name)) this.#show(' ');
    for (const [, key = '', double, single] of attributes.matchAll(ATTRIBUTE)) {
      const value = double ?? single ?? '';
      if (value.length >= 8 && !key.startsWith('xmlns')) this.#unseen.add(unescaped(value));
    }
  }

  #close(): void {
    const paragraph = PARAGRAPH.test(this.#elements.pop() ?? '') && this.#paragraphs.pop();
    if (!paragraph) return;
    this.#lines += `${paragraph.shown}\n`;
    if (paragraph.before !== paragraph.shown) this.#unseen.add(paragraph.before);
    if (paragraph.codes) this.#unseen.add(paragraph.codes);
  }

  #text(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    const name = this.#elements.at(-1) ?? '';
    if (!paragraph) {
      if (name && text.trim()) this.#lines += `${text}\n`;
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
