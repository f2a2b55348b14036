import type { Inner } from './inner.js';

const ENTRY_SIZE = 128;

/** Microsoft's older container is searched as raw bytes. It is also what an Office file with a password becomes. */
export async function* readCompound(bytes: Buffer): AsyncGenerator<Inner> {
  yield { raw: bytes };
  const name = Buffer.from('EncryptedPackage\0', 'utf16le');
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1)) {
    if (at % ENTRY_SIZE === 0) throw new Error('it is a password-protected Office file');
  }
}
