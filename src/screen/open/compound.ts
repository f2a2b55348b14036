import { ENTRY_SIZE } from './compound-streams.js';
import { readHwp } from './hwp.js';
import type { Inner } from './inner.js';
import type { Allowance } from './limits.js';

/** Microsoft's older container is searched as raw bytes. An HWP document is one, and so is an Office file with a password. */
export async function* readCompound(bytes: Buffer, allowance: Allowance): AsyncGenerator<Inner> {
  yield { raw: bytes };
  if (hasEntry(bytes, 'EncryptedPackage')) throw new Error('it is a password-protected Office file');
  if (hasEntry(bytes, 'FileHeader')) yield* readHwp(bytes, allowance);
}

function hasEntry(bytes: Buffer, name: string): boolean {
  const written = Buffer.from(`${name}\0`, 'utf16le');
  for (let at = bytes.indexOf(written); at >= 0; at = bytes.indexOf(written, at + 1)) {
    if (at % ENTRY_SIZE === 0) return true;
  }
  return false;
}
