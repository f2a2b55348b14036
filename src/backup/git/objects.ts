import { spawn } from 'node:child_process';
import { GitFailure } from './failure.js';
import { type GitPlace, git, LIMIT_SETTINGS } from './run-git.js';

export interface GitObject {
  oid: string;
  type: string;
  /** Undefined if it is over the limit. The bytes are overwritten by the next object. */
  content?: Buffer;
}

/**
 * Reads objects one at a time through one buffer, so memory follows the largest and not their sum.
 * simple-git would keep the whole output, so this one process is started directly.
 */
export async function* readObjects(
  place: GitPlace,
  oids: readonly string[],
  limitBytes: number,
): AsyncGenerator<GitObject> {
  if (oids.length === 0) return;
  const child = spawn(
    'git',
    [...LIMIT_SETTINGS.flatMap((setting) => ['-c', setting]), 'cat-file', '--batch', '--buffer'],
    {
      cwd: place.cwd,
      env: place.env,
      stdio: ['pipe', 'pipe', 'ignore'],
    },
  );
  child.on('error', (error) => child.stdout.destroy(error));
  child.stdin.on('error', () => undefined).end(`${oids.join('\n')}\n`);

  const chunks = child.stdout[Symbol.asyncIterator]();
  let unread: Buffer = Buffer.alloc(0);
  async function nextChunk(): Promise<Buffer> {
    const { value, done } = await chunks.next();
    if (done) throw new GitFailure('git cat-file ended early');
    return value;
  }

  let room: Buffer = Buffer.alloc(0);
  try {
    for (const oid of oids) {
      while (!unread.includes('\n')) unread = Buffer.concat([unread, await nextChunk()]);
      const headerEnd = unread.indexOf('\n');
      const [, type = '', sizeText] = unread.toString('latin1', 0, headerEnd).split(' ');
      if (sizeText === undefined) throw new GitFailure(`the object ${oid} is missing from the repository`);
      unread = unread.subarray(headerEnd + 1);

      const size = Number(sizeText);
      const wanted = size <= limitBytes;
      // Pages that are never written cost nothing, and growing in steps would leave the old buffers about.
      if (wanted && room.length < size) room = Buffer.allocUnsafeSlow(size > 2 ** 20 ? limitBytes : 2 ** 20);
      // A line feed follows the content.
      for (let taken = 0; taken <= size; ) {
        if (unread.length === 0) unread = await nextChunk();
        const part = Math.min(unread.length, size + 1 - taken);
        if (wanted) unread.copy(room, taken, 0, Math.min(part, size - taken));
        unread = unread.subarray(part);
        taken += part;
      }
      yield { oid, type, content: wanted ? room.subarray(0, size) : undefined };
    }
  } finally {
    child.kill();
  }
}

/** Those of these objects that the repository does not have. */
export async function missingObjects(place: GitPlace, oids: readonly string[]): Promise<string[]> {
  if (oids.length === 0) return [];
  const answers = await git(place, ['cat-file', '--batch-check'], { input: `${oids.join('\n')}\n` });
  return oids.filter((oid) => answers.includes(`${oid} missing`));
}
