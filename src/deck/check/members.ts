import { encodingOf } from '../../core/index.js';
import { unzip } from '../../system/index.js';

const MOST_PARTS = 65_535;
/** Office's older container, which also wraps a file that has a password. */
const COMPOUND_FILE = 'd0cf11e0';

/** The files of a deck that was just built, as they went into its archive. */
export type Unzipped = ReadonlyMap<string, string | Uint8Array>;

interface Member {
  name: string;
  size: number;
  read(): string | Uint8Array | Promise<Uint8Array>;
}

/** Every error's message is a reason fit to show. */
export function membersOf(deck: Buffer | Unzipped): Member[] {
  if (Buffer.isBuffer(deck)) return zippedIn(deck);
  return Array.from(deck, ([name, content]) => ({ name, size: content.length, read: () => content }));
}

function zippedIn(bytes: Buffer): Member[] {
  if (bytes.length === 0) throw new Error('it is empty');
  if (bytes.toString('hex', 0, 4) === COMPOUND_FILE) throw new Error('it has a password, or is in the old .ppt format');
  if (bytes.toString('latin1', 0, 2) !== 'PK') throw new Error('it is some other kind of file');
  return unzip(bytes, MOST_PARTS).members.map((member) => ({
    ...member,
    async read(): Promise<Uint8Array> {
      const stored = member.read();
      return Buffer.isBuffer(stored) ? stored : (await import('node:stream/consumers')).buffer(stored);
    },
  }));
}

export function decode(content: string | Uint8Array): string {
  return typeof content === 'string' ? content : new TextDecoder(encodingOf(content)).decode(content);
}
