import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Situation } from '../guard.js';
import type { ShellCommand } from '../shell/index.js';

const LONGEST_PATH = 4096;

/** The path that a word of this command names, as far as the hook's own environment tells. */
export function pathIn({ directory = '.' }: ShellCommand, word: string, { cwd, env }: Situation): string {
  const expand = (text: string): string =>
    text
      .slice(0, LONGEST_PATH)
      .replace(
        /\$(?:(\w+)|\{(\w+)(?::?-([^{}]*))?\})/g,
        (written, bare, braced, fallback) => env[bare ?? braced] || fallback || written,
      )
      .replace(/^(?:~|\$HOME)(?=\/|$)/, (written) => env.HOME ?? written);
  return resolve(cwd, expand(directory), expand(word));
}

/** Where a path leads, through any links to it or to its folder. Neither need exist. */
export function behindLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return existsSync(dirname(path)) ? join(realpathSync.native(dirname(path)), basename(path)) : path;
}
