import { dirname, join, relative, resolve } from 'node:path';
import type { Run } from '../core/index.js';
import { nearestWith } from './locate.js';
import { remoteUnreadable } from './problems.js';

/**
 * What a document is known by, best first. Its path is listed after its repository, so that a document published
 * before the repository had a remote is found again, and does not stay open to its old viewers under another address.
 */
export async function identitiesOf(run: Run, path: string, id: string | undefined): Promise<[string, ...string[]]> {
  if (id) return [`id:${id}`];
  const [best, byPath] = [await placeOf(run, path), `path:${path.normalize('NFC')}`];
  return best === byPath ? [byPath] : [best, byPath];
}

/** Where a file is, in a form that is the same in every clone of its repository. The file need not exist. */
export async function placeOf(run: Run, path: string): Promise<string> {
  const { roots, remotes } = run.once(nothingKnownYet);
  const folder = dirname(path);
  if (!roots.has(folder)) roots.set(folder, nearestWith(folder, '.git'));
  const root = roots.get(folder);
  if (root && !remotes.has(root)) remotes.set(root, await remoteOf(run, root));
  const remote = root && remotes.get(root);
  return (remote ? `git:${remote}//${relative(root, path)}` : `path:${path}`).normalize('NFC');
}

function nothingKnownYet(): Record<'roots' | 'remotes', Map<string, string | undefined>> {
  return { roots: new Map(), remotes: new Map() };
}

async function remoteOf(run: Run, root: string): Promise<string | undefined> {
  const { spawnSync } = await import('node:child_process');
  const args = ['--git-dir', join(root, '.git'), 'config', '--local', '--get-regexp', '^remote\\..*\\.url$'];
  const { status, stdout, stderr, error } = spawnSync('git', args, { env: run.env, encoding: 'utf8' });
  // Exit code 1 means that there is no remote.
  if (status !== 0 && status !== 1) throw remoteUnreadable(root, error?.message ?? stderr.trim());
  const address = (/^remote\.origin\.url (.+)/m.exec(stdout) ?? /\.url (.+)/.exec(stdout))?.[1];
  return address && remoteKey(address, root);
}

/** The same for the SSH and HTTPS forms of an address, and free of credentials. */
function remoteKey(address: string, root: string): string {
  const hosted =
    /^\w[\w+]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/([^?]*)/.exec(address) ??
    /^(?:[^/]*@)?([^/:]+):(?!\/\/)(.*)/.exec(address);
  const place = hosted
    ? join(hosted[1]?.toLowerCase() ?? '', hosted[2] ?? '')
    : resolve(root, address.replace(/^file:\/\//, ''));
  return place.replace(/\/?(?:\.git)?\/?$/, '');
}
