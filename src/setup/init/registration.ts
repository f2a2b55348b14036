import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { enclosingRepository } from '../../backup/index.js';
import { digest, makeHomeFolder, type Run, realPath, resolvePath, valueAt } from '../../core/index.js';
import { runProgram } from '../../system/index.js';
import { type Edit, editSettings } from '../settings/edit.js';
import type { Change } from './change.js';
import type { Host } from './hosts.js';

/** A folder for `backup.repos`: a host's own, or else a project. */
export interface Folder {
  path: string;
  host?: Host;
}

export async function isRegistered(run: Run, path: string): Promise<boolean> {
  return indexIn(run, await run.settings(), path) >= 0;
}

/** An entry that is there already is the user's own, and stays as it is. */
export async function register(run: Run, { path, host }: Folder, made: Set<string>): Promise<Change> {
  const item = { part: 'registration', agent: host?.name, target: path } as const;
  if (await isRegistered(run, path)) return { item: { ...item, summary: 'in backup.repos' } };
  const what = host ? 'its instructions, skills and memory' : 'the repository';
  return {
    item: { ...item, summary: `${what} in backup.repos, for after every turn` },
    async apply(): Promise<void> {
      const remote = host && (await privateRemote(run, host, path));
      const entry = { path, ...(remote && { remote }), ...(host && { exclude: host.exclude }) };
      await edit(run, path, (written) =>
        // Another init may have been first.
        indexIn(run, written, path) >= 0 ? [] : [[['backup', 'repos', entriesIn(written).length], entry]],
      );
      made.add(`backup:${path}`);
    },
  };
}

export async function unregister(run: Run, { path, host }: Folder, made: Set<string>): Promise<Change[]> {
  if (!made.has(`backup:${path}`) || !(await isRegistered(run, path))) return [];
  const summary = 'out of backup.repos; its backups and its .git stay';
  const apply = async (): Promise<void> => {
    await edit(run, path, (written) => {
      const index = indexIn(run, written, path);
      return index < 0 ? [] : [[['backup', 'repos', index], undefined]];
    });
    made.delete(`backup:${path}`);
  };
  return [{ item: { part: 'registration', agent: host?.name, target: path, summary }, apply }];
}

/** The whole of `init` has passed the gate by now. */
function edit(run: Run, target: string, edits: (written: unknown) => Edit[]): Promise<unknown> {
  return editSettings({ ...run, unattended: false }, { target, edits });
}

/** An agent's memory must not go to the remote of a dotfiles repository unasked, so it gets one on this machine. */
async function privateRemote(run: Run, host: Host, path: string): Promise<string | undefined> {
  const root = enclosingRepository(path);
  if (!existsSync(join(root, '.git'))) return undefined;
  const git = async (...args: string[]): Promise<string> => {
    const env = { PATH: run.env.PATH, HOME: run.env.HOME };
    const { code, stdout, stderr } = await runProgram('git', args, { cwd: root, env, timeoutMs: 20_000 });
    if (code !== 0) throw new Error(`git stopped in ${root}: ${stderr.trim()}`);
    return stdout.trim();
  };
  if (root === path && (await git('remote')) === '') return undefined;
  const remote = join(makeHomeFolder(run, 'backups'), `${host.name}-${digest(path).slice(0, 8)}.git`);
  await git('init', '--bare', `--object-format=${await git('rev-parse', '--show-object-format')}`, remote);
  await git('--git-dir', remote, 'config', 'receive.shallowUpdate', 'true');
  run.warn(`${path} belongs to the repository ${root}, whose own remote is not used for this backup.`);
  return remote;
}

function entriesIn(settings: unknown): unknown[] {
  const entries = valueAt(settings, ['backup', 'repos']);
  return Array.isArray(entries) ? entries : [];
}

function indexIn(run: Run, settings: unknown, path: string): number {
  return entriesIn(settings).findIndex(
    (entry) => realPath(resolvePath(dirname(run.settingsFile), String(valueAt(entry, ['path'])), run.env)) === path,
  );
}
