import { chmodSync, existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { CommonOptions, Environment } from '../api/index.js';

/** Where a run finds its files. */
export interface Places {
  readonly home: string;
  readonly settingsFile: string;
  /** A settings file that the user named must exist; the default one need not. */
  readonly settingsNamed: boolean;
  readonly cwd: string;
  readonly env: Environment;
}

export function findPlaces(options: CommonOptions): Places {
  const env = options.env ?? process.env;
  const cwd = resolve(options.cwd ?? '.');
  const home = resolvePath(cwd, options.home || env.WAYBILL_HOME || '~/.waybill', env);
  const named = options.config || env.WAYBILL_CONFIG;
  const settingsFile = named ? resolvePath(cwd, named, env) : join(home, 'waybill.yaml');
  return { home, settingsFile, settingsNamed: Boolean(named), cwd, env };
}

/** Resolves a path as a person writes it, where `~` is their home folder. */
export function resolvePath(from: string, path: string, env: Environment): string {
  return resolve(
    from,
    path.replace(/^~(?=\/|$)/, () => env.HOME || homedir()),
  );
}

/** Like `existsSync`, except that what may not be looked at is an error, and not taken for absent. */
export function isPresent(path: string): boolean {
  if (existsSync(path)) return true;
  try {
    statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') throw error;
  }
  return false;
}

/** One spelling for a path, whatever links lead to it. Its last parts need not exist. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return join(realPath(dirname(path)), basename(path));
}

/**
 * Makes a folder and its missing parents.
 * Node's `recursive` option tries for ever where a parent exists and takes no child, as /proc and a deleted folder do.
 */
export function makeFolder(path: string, mode = 0o777): void {
  const isThere = (): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  if (isThere()) return;
  if (dirname(path) !== path) makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    // Another run may have made it in the meantime.
    if (isThere()) return;
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw Object.assign(new Error(`No folder can be made in ${dirname(path)}.`), { code: 'ENOTSUP' });
  }
}

/** Makes the home, or a folder in it, and returns its path. The home's mode is what keeps its files private. */
export function makeHomeFolder({ home }: Pick<Places, 'home'>, ...parts: string[]): string {
  const folder = join(home, ...parts);
  makeFolder(folder, 0o700);
  if (statSync(home).mode & 0o077) chmodSync(home, 0o700);
  return folder;
}

/** Whether a variable such as `WAYBILL_AUTO` is switched on. */
export function isOn(value: string | undefined): boolean {
  return !/^(|0|false|no|off)$/i.test(value ?? '');
}
