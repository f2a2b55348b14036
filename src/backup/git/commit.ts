import { hostname } from 'node:os';
import type { Entry } from './diff.js';
import { configValue, type Repository } from './repository.js';
import { git, toBytes } from './run-git.js';

export interface NewCommit {
  message: string;
  parents: readonly string[];
  /** The tree to start from, if it is not that of the first parent. */
  tree?: string;
  /** What each changed path becomes. Undefined removes it. */
  entries: ReadonlyMap<string, Entry | undefined>;
  /** A ref of waybill's own, which keeps the commit from being pruned. */
  keepAt: string;
}

/** Writes a commit without an index, so its cost follows the changes. No hook runs and nothing is signed. */
export async function writeCommit(
  repository: Repository,
  { message, parents, tree, entries, keepAt }: NewCommit,
): Promise<string> {
  const header = [
    `commit ${keepAt}`,
    'mark :1',
    `author ${identity(repository, 'author')}`,
    `committer ${identity(repository, 'committer')}`,
    `data ${Buffer.byteLength(message) + 1}`,
    message,
    ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}`),
    ...(tree ? [`M 040000 ${tree} ""`] : []),
  ];
  // Removals go first, since a file may take the place of a folder.
  const removals = [...entries].filter(([, entry]) => !entry).map(([path]) => `D ${quote(path)}\n`);
  const additions = [...entries].map(([path, entry]) => (entry ? `M ${entry.mode} ${entry.oid} ${quote(path)}\n` : ''));
  const input = Buffer.concat([
    Buffer.from(`${header.join('\n')}\n`),
    toBytes(`${removals.join('')}${additions.join('')}\nget-mark :1\ndone\n`),
  ]);
  return (
    await git(repository, ['fast-import', '--quiet', '--force', '--done', '--date-format=now'], { input })
  ).trim();
}

/** The user's identity as git would find it, and waybill's where there is none. */
export function identityOf(repository: Repository, role: 'author' | 'committer'): { name: string; email: string } {
  const find = (part: 'name' | 'email'): string | undefined =>
    (
      repository.env[`GIT_${role}_${part}`.toUpperCase()] ||
      configValue(repository, `${role}.${part}`) ||
      configValue(repository, `user.${part}`)
    )?.replace(/[<>\n]/g, '');
  return { name: find('name') || 'waybill', email: find('email') || `waybill@${hostname()}` };
}

function identity(repository: Repository, role: 'author' | 'committer'): string {
  const { name, email } = identityOf(repository, role);
  return `${name} <${email}> now`;
}

function quote(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
