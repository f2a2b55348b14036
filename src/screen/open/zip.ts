import { encodingOf } from '../../core/index.js';
import { unzip } from '../../system/index.js';
import { ByteReader } from './byte-reader.js';
import type { Inner } from './inner.js';
import { TELLING_BYTES } from './kind.js';
import type { Allowance } from './limits.js';
import { SharedStrings } from './sheet.js';
import { decode } from './text.js';

const OFFICE_PART = /^(?:\[Content_Types]\.xml$|mimetype$|content\.xml$|(?:word|ppt|xl)\/)/;
const OFFICE_XML = /^\s*<.*(?:openxmlformats|purl\.oclc\.org\/ooxml|microsoft\.com\/office|opendocument|hancom)/s;
/** The lengths of what may follow a member's data: nothing, or one of the four forms of data descriptor. */
const DESCRIPTORS = [0, 12, 16, 20, 24];

export async function* readZip(bytes: Buffer, allowance: Allowance): AsyncGenerator<Inner> {
  const { members, loose } = unzip(bytes, allowance.members);
  yield { name: 'file names', text: members.map(({ name, comment }) => `${name} ${comment}\n`) };
  for (const raw of loose) yield { raw };
  // No member is inflated past its declared size, so a bomb is refused before any work is done.
  allowance.spend(
    members.reduce((total, { size }) => total + size, 0),
    members.length,
  );

  const isOffice = members.some(({ name }) => OFFICE_PART.test(name));
  const strings = new SharedStrings();
  // The sheets refer to that list, so it is read before them.
  const rank = ({ name }: { name: string }): number => (name === 'xl/sharedStrings.xml' ? 0 : 1);
  let failure: unknown;
  for (const { name, size, read } of members.toSorted((a, b) => rank(a) - rank(b))) {
    try {
      let file = read();
      if (isOffice) {
        const reader = new ByteReader(file);
        const head = await reader.peek(TELLING_BYTES);
        if (OFFICE_XML.test(new TextDecoder(encodingOf(head)).decode(head))) {
          yield { name, text: (await import('./office.js')).officeText(decode(reader.take()), strings) };
          continue;
        }
        if (!Buffer.isBuffer(file)) file = reader.take();
      }
      yield { name, file, size };
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure) throw failure;
  if (loose.some((stretch) => DESCRIPTORS.some((at) => stretch.toString('latin1', at, at + 4) === 'PK\x03\x04'))) {
    throw new Error('it is a zip with files that its directory does not list');
  }
}
