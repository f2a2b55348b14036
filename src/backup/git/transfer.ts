import { remoteUnreachable } from '../problems.js';
import type { Remote } from '../remote.js';
import { missingObjects } from './objects.js';
import { configValue, type Repository } from './repository.js';
import { type GitResult, readable, tryGit } from './run-git.js';

/** The remote's branches: each full ref name with its commit. */
export type Tips = ReadonlyMap<string, string>;

export interface PushResult {
  /** `diverged`: the remote has moved on. `refused`: the server said no. `broken`: it got no verdict. */
  outcome: 'pushed' | 'diverged' | 'refused' | 'broken';
  reason: string;
}

const DEFAULT_SILENCE_SECONDS = 30;
/** A push also waits for the user's pre-push hook, and for the server to check what it got. */
const PUSH_PATIENCE = 4;

export async function listTips(repository: Repository, remote: Remote): Promise<Tips> {
  const { exitCode, output, complaint } = await talk(repository, ['ls-remote', '--heads', remote.readFrom]);
  if (exitCode !== 0) throw remoteUnreachable(remote.label, complaint);
  return new Map([...readable(output).matchAll(/^(\w+)\t(.+)$/gm)].map(([, oid = '', ref = '']) => [ref, oid]));
}

/** Gets the commits at these refs that are not here yet. It moves none of the user's refs. */
export async function fetchMissing(repository: Repository, remote: Remote, tips: Tips): Promise<void> {
  const missing = await missingObjects(repository, [...tips.values()]);
  if (missing.length === 0) return;
  const refs = [...tips].filter(([, oid]) => missing.includes(oid)).map(([ref]) => ref);
  const flags = [
    '--progress',
    '--no-tags',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
    '--no-auto-gc',
    '--no-prune',
    '--refmap=',
  ];
  const { exitCode, complaint } = await talk(repository, ['fetch', ...flags, remote.readFrom, ...refs]);
  if (exitCode !== 0) throw remoteUnreachable(remote.label, complaint);
}

/** Pushes one commit to one ref, never by force. Tags and submodules would leave unscreened, so they stay. */
export async function push(repository: Repository, remote: Remote, commit: string, ref: string): Promise<PushResult> {
  const flags = ['--porcelain', '--progress', '--no-follow-tags', '--recurse-submodules=no'];
  const { exitCode, output, complaint } = await talk(
    repository,
    ['push', ...flags, remote.pushTo, `${commit}:${ref}`],
    PUSH_PATIENCE,
  );
  const [, verdict, detail = ''] = /^!\t.*\t\[(rejected|remote rejected)\] ?(.*)$/m.exec(output) ?? [];
  if (verdict)
    return { outcome: verdict === 'rejected' ? 'diverged' : 'refused', reason: `${readable(detail)} ${complaint}` };
  return { outcome: exitCode === 0 ? 'pushed' : 'broken', reason: complaint };
}

/** Uploads LFS content itself, since the hook that usually does so may not be installed. */
export async function pushLfsObjects(repository: Repository, remote: Remote, oids: readonly string[]): Promise<void> {
  const to = remote.pushTo.startsWith('/') ? `file://${remote.pushTo}` : remote.pushTo;
  const perCall = 1000;
  for (let start = 0; start < oids.length; start += perCall) {
    const args = ['lfs', 'push', '--object-id', to, ...oids.slice(start, start + perCall)];
    const { exitCode, complaint } = await talk(repository, args, PUSH_PATIENCE);
    if (exitCode !== 0) throw remoteUnreachable(remote.label, `its LFS upload failed: ${complaint}`);
  }
}

export function silenceMs({ env }: Pick<Repository, 'env'>): number {
  return 1000 * (Number(env.WAYBILL_GIT_TIMEOUT) || DEFAULT_SILENCE_SECONDS);
}

function talk(repository: Repository, args: readonly string[], patience = 1): Promise<GitResult> {
  const { GIT_SSH, GIT_SSH_COMMAND } = repository.env;
  const ownSsh = GIT_SSH || GIT_SSH_COMMAND || configValue(repository, 'core.sshcommand');
  // Nobody is there to type a passphrase.
  const ssh = ownSsh ? {} : { GIT_SSH_COMMAND: 'ssh -o BatchMode=yes -o ConnectTimeout=60 -o ServerAliveInterval=30' };
  return tryGit(repository, args, {
    env: { GIT_LFS_FORCE_PROGRESS: '1', ...ssh },
    silenceMs: silenceMs(repository) * patience,
  });
}
