export type Kind = 'zip' | 'gzip' | 'tar' | 'pdf' | 'compound';

/** How much of each end of a file decides its kind. */
export const TELLING_BYTES = 4096;

function has(bytes: Buffer, at: number, mark: string): boolean {
  // Reading past either end is several times slower than this test, and most files are small.
  if (at < 0 || at >= bytes.length) return false;
  return bytes[at] === mark.charCodeAt(0) && bytes.toString('latin1', at, at + mark.length) === mark;
}

export function isTarHeader(bytes: Buffer): boolean {
  return has(bytes, 257, 'ustar\0') || has(bytes, 257, 'ustar  \0');
}

/** Readers allow other bytes before the header, but text that only quotes a PDF does not also end like one. */
function isPdf(bytes: Buffer): boolean {
  const at = bytes.subarray(0, 1024).indexOf('%PDF-');
  if (at < 0) return false;
  const head = bytes.toString('latin1', 0, TELLING_BYTES);
  if (/^(?:\xef\xbb\xbf)?\s*%PDF-/.test(head) && /\d\s+obj\s*[<[(\d%/]/.test(head)) return true;
  return /startxref\s+\d+\s+%%EOF[\s\0]*$/.test(bytes.subarray(-1024).toString('latin1'));
}

/** The kind of container that the bytes are, if any. */
export function kindOf(bytes: Buffer): Kind | undefined {
  if (has(bytes, 0, '\x1f\x8b\x08')) return 'gzip';
  if (has(bytes, 0, 'PK\x03\x04') || has(bytes, 0, 'PK\x07\x08')) return 'zip';
  if (isTarHeader(bytes)) return 'tar';
  if (has(bytes, 0, '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1')) return 'compound';
  // A zip behind a launcher, such as an executable jar, is known by its last record.
  if (has(bytes, bytes.length - 22, 'PK\x05\x06')) return 'zip';
  return isPdf(bytes) ? 'pdf' : undefined;
}
