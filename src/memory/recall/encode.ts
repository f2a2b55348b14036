import type { Draft } from './draft.js';
import { checksumOf } from './hash.js';
import { FORMAT, HEADER_SIZE, Index, PASSAGE_SIZE } from './index-file.js';

const TERMS_PER_BUCKET = 8;

/** Lays a draft out as index-file.ts describes. */
export function encode({ summary, notes, passages, postings }: Draft): Buffer {
  const passageCount = passages.length / PASSAGE_SIZE;
  const words = passages.reduce((sum, value, at) => (at % PASSAGE_SIZE === 3 ? sum + value : sum), 0);
  const folders: Record<number, number> = {};
  for (let at = 4; at < passages.length; at += PASSAGE_SIZE)
    folders[passages[at] as number] = (folders[passages[at] as number] ?? 0) + 1;
  const json = padded(JSON.stringify({ ...summary, averageLength: words / passageCount || 1, folders }));
  const paths = padded(notes.map(({ path }) => `${path}\0`).join(''));
  let pathsEnd = 0;
  const noteTable = notes.flatMap(({ path, stamp }) => {
    pathsEnd += Buffer.byteLength(path) + 1;
    return [stamp, pathsEnd];
  });
  const tables = Int32Array.from(noteTable.concat(passages));

  const buckets = Array.from({ length: Math.ceil((postings.size + 1) / TERMS_PER_BUCKET) }, (): number[] => []);
  const directoryAt = HEADER_SIZE + json.length + tables.length + paths.length;
  let end = directoryAt + buckets.length * 3;
  let size = end;
  for (const [hash, list] of postings) {
    buckets[hash % buckets.length]?.push(hash);
    size += 2 + list.length;
  }

  const file = new Int32Array(size);
  const header = [
    FORMAT,
    size,
    json.length,
    notes.length,
    passageCount,
    buckets.length,
    checksumOf(json),
    checksumOf(tables),
    checksumOf(paths),
  ];
  file.set([...header, checksumOf(Int32Array.from(header))]);
  file.set(json, HEADER_SIZE);
  file.set(tables, HEADER_SIZE + json.length);
  file.set(paths, directoryAt - paths.length);
  for (const [number, hashes] of buckets.entries()) {
    const start = end;
    for (const hash of hashes) {
      const list = postings.get(hash) ?? [];
      file[end] = hash;
      file[end + 1] = list.length;
      file.set(list, end + 2);
      end += 2 + list.length;
    }
    file.set([start, end - start, checksumOf(file.subarray(start, end))], directoryAt + number * 3);
  }
  return Buffer.from(file.buffer);
}

export function indexIn(bytes: Buffer): Index {
  return new Index((into, position) => bytes.copy(into, 0, position), bytes.length);
}

function padded(text: string): Int32Array {
  const numbers = new Int32Array(Math.ceil(Buffer.byteLength(text) / 4));
  Buffer.from(numbers.buffer).fill(' ').write(text);
  return numbers;
}
