import { readFileSync, statSync } from 'node:fs';
import type { Parcel } from '../screen/index.js';
import { lfsObjectBehind } from './git/lfs.js';
import { readObjects } from './git/objects.js';
import type { Repository } from './git/repository.js';
import { LARGEST_FILE, TOO_LARGE } from './held.js';

/** The LFS objects that were met, by the blob that points to each. */
export type LfsObjects = Map<string, string>;

/** What pushing these objects would send out, each named by its id. An LFS pointer stands for its content. */
export async function* objectParcels(
  repository: Repository,
  oids: Iterable<string>,
  lfs: LfsObjects,
): AsyncGenerator<Parcel> {
  for await (const { oid: name, type, content } of readObjects(repository, [...new Set(oids)], LARGEST_FILE)) {
    const behind = type === 'blob' && content ? lfsObjectBehind(repository, content) : undefined;
    // Content that is not on this machine cannot be uploaded from it.
    const size = behind && statSync(behind.file, { throwIfNoEntry: false })?.size;
    if (!content || (size && size > LARGEST_FILE)) yield { name, content: '', unreadable: TOO_LARGE };
    else if (behind && size) {
      lfs.set(name, behind.oid);
      yield { name, content: readFileSync(behind.file) };
    } else yield { name, content: type === 'tree' ? namesIn(content, name.length / 2) : content };
  }
}

/** A tree is entries of `MODE NAME`, a NUL and a binary id. */
function namesIn(tree: Buffer, idBytes: number): string {
  const names: string[] = [];
  for (let at = 0; at < tree.length; ) {
    const end = tree.indexOf(0, at);
    if (end < 0) break;
    names.push(tree.toString('utf8', tree.indexOf(' ', at) + 1, end));
    at = end + 1 + idBytes;
  }
  return names.join('\n');
}
