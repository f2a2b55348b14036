import type { WriteOptions } from './options.js';
import type { Item } from './receipt.js';

export type BackupMode = 'snapshot' | 'commit';

export interface BackupOptions extends WriteOptions {
  /** Default: `backup.repos`, else the current repository. */
  dirs?: string | readonly string[];
  /** Default: the repository's own setting, else `snapshot`. */
  mode?: BackupMode;
  /** Make a plain folder a repository first. */
  init?: boolean;
}

/** One for each repository, and one with the status `held` for each file that was kept back. */
export interface BackupItem extends Item {
  ref?: string;
  remote?: string;
  /** How many files this backup added, changed or removed. */
  files?: number;
  /** Why a backup in mode `commit` went to the side branch. */
  diverted?: string;
  /** A held file, relative to its repository. */
  path?: string;
  reason?: string;
  fingerprints?: string[];
}
