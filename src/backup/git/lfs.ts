import { resolve } from 'node:path';
import { configValue, type Repository } from './repository.js';

const POINTER =
  /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize \d+\n?$/;
const LONGEST_POINTER = 1024;

/** If this blob only points to a Git LFS object: that object's id and the file that holds its content. */
export function lfsObjectBehind(repository: Repository, blob: Buffer): { oid: string; file: string } | undefined {
  const oid = blob.length <= LONGEST_POINTER ? POINTER.exec(blob.toString('latin1'))?.[1] : undefined;
  if (!oid) return undefined;
  const storage = configValue(repository, 'lfs.storage') ?? 'lfs';
  return { oid, file: resolve(repository.commonDir, storage, 'objects', oid.slice(0, 2), oid.slice(2, 4), oid) };
}
