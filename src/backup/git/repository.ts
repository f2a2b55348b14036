import { existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Run } from '../../core/index.js';
import { folderIgnored, noSuchFolder, notARepository } from '../problems.js';
import { GitFailure } from './failure.js';
import { type GitPlace, git, gitEnvironment, readable, toBytes, tryGit } from './run-git.js';

/** `cwd` is the top of the work tree. */
export interface Repository extends GitPlace {
  /** The folder that is backed up: the top, or one below it. */
  path: string;
  /** That folder from the top, as `sub/dir/`, or empty. */
  prefix: string;
  /** This work tree's own git folder, and the one that it shares with linked work trees. */
  gitDir: string;
  commonDir: string;
  /** Every value of a key, in git's own spelling: lower case but for the middle part. */
  config: ReadonlyMap<string, readonly string[]>;
}

function realFolder(dir: string): string {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw noSuchFolder(dir);
  return realpathSync.native(dir);
}

/** The repository that holds this folder, or undefined for a plain folder that `init` may make one. */
export async function findRepository(run: Run, dir: string, init: boolean): Promise<Repository | undefined> {
  const here = { cwd: realFolder(dir), env: gitEnvironment(run.env) };
  const [located, config] = await Promise.all([
    tryGit(here, ['rev-parse', '--show-cdup', '--git-dir', '--git-common-dir']),
    tryGit(here, ['config', '--list', '-z']),
  ]);
  if (/not a git repository/.test(located.complaint)) {
    if (init) return undefined;
    throw notARepository(here.cwd);
  }
  const [up = '', gitDir, commonDir] = readable(located.output).split('\n');
  if (located.exitCode !== 0) throw new GitFailure(located.complaint);
  if (!gitDir || !commonDir) throw notARepository(here.cwd);

  const top = resolve(here.cwd, up);
  // Git sees no change in a folder that it ignores, so its backup would be "unchanged" for ever.
  if (up && (await tryGit(here, ['check-ignore', '--no-index', '.'])).exitCode === 0) {
    if (init) return undefined;
    throw folderIgnored(here.cwd, top);
  }
  return {
    cwd: top,
    env: here.env,
    path: here.cwd,
    prefix: up ? `${here.cwd.slice(top.length).replace(/^\//, '')}/` : '',
    gitDir: resolve(here.cwd, gitDir),
    commonDir: resolve(here.cwd, commonDir),
    config: parseConfig(readable(config.output)),
  };
}

/** The git folder is made aside and moved in, since one that a killed `git init` left half made stops every later one. */
export async function initRepository(run: Run, dir: string, flags: readonly string[] = []): Promise<Repository> {
  const draft = join(dir, '.waybill-init');
  const isNew = !existsSync(join(dir, '.git'));
  rmSync(draft, { recursive: true, force: true });
  await git({ cwd: dir, env: gitEnvironment(run.env) }, [
    'init',
    '--initial-branch=main',
    ...flags,
    isNew ? draft : dir,
  ]);
  if (isNew) renameSync(join(draft, '.git'), join(dir, '.git'));
  rmSync(draft, { recursive: true, force: true });
  return (await findRepository(run, dir, false)) as Repository;
}

/** The value that counts: the last one. */
export function configValue({ config }: Repository, key: string): string | undefined {
  return config.get(key)?.at(-1);
}

/** The arguments that keep a git command to the folder that is backed up. */
export function scopeOf({ prefix }: Repository): string[] {
  return prefix ? ['--', `:(literal)${prefix}`] : [];
}

/** Where a path in git's bytes is. */
export function onDisk({ cwd }: Repository, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${cwd}/`), toBytes(path)]);
}

export function emptyTree(repository: Repository): string {
  return configValue(repository, 'extensions.objectformat') === 'sha256'
    ? '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321'
    : '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
}

function parseConfig(listing: string): Map<string, string[]> {
  const config = new Map<string, string[]>();
  for (const entry of listing.split('\0')) {
    const [key = '', ...value] = entry.split('\n');
    config.set(key, [...(config.get(key) ?? []), value.join('\n')]);
  }
  return config;
}
