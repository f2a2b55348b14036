import { Lines } from './lines.js';

const [PARAGRAPH_TEXT, LIST_HEADER, TABLE] = [67, 72, 77];
/** Where the list header of a table's cell has its column. */
const COLUMN_AT = 8;
/** A control, such as a tab or the start of a link, takes eight characters. Those below take one. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the format's own marks
const CONTROL = /[\x01-\t\v\f\x0e-\x17][\s\S]{7}|[\0\r\x18-\x1f]/g;
const SHOWN_AS: Record<string, string> = { '\t': ' ', '\x18': '-', '\x1e': ' ', '\x1f': ' ' };

/** The text of an HWP section. It is blanked in `records`, so that a search of what is left finds nothing twice. */
export function takeText(records: Buffer): string {
  const lines = new Lines();
  // The level of each table that is open. Its cells are the lists on that level.
  const tables: number[] = [];
  for (let at = 0; at + 4 <= records.length; ) {
    const header = records.readUInt32LE(at);
    const [tag, level, size] = [header & 0x3ff, (header >>> 10) & 0x3ff, header >>> 20];
    const start = at + (size === 0xfff ? 8 : 4);
    at = start + (size === 0xfff ? records.readUInt32LE(at + 4) : size);
    for (; level < (tables.at(-1) ?? 0); tables.pop()) lines.endRow();
    if (tag === TABLE) {
      tables.push(level);
      lines.startTable();
    } else if (tag === LIST_HEADER && level === tables.at(-1)) {
      lines.startCell(records.readUInt16LE(start + COLUMN_AT));
    } else if (tag === PARAGRAPH_TEXT) {
      lines.add(
        records.toString('utf16le', start, at).replace(CONTROL, (control) => SHOWN_AS[control.charAt(0)] ?? ''),
      );
      records.fill(0, start, at);
    }
  }
  lines.endRow();
  return lines.take();
}
