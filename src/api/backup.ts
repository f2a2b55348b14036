import type { CommonOptions, WriteOptions } from './options.js';
import type { Item } from './receipt.js';

export type BackupMode = 'snapshot' | 'commit';

export interface BackupOptions extends WriteOptions {
  /** Default: `backup.repos`, else the current repository. */
  dirs?: string | readonly string[];
  /** Default: the repository's own setting, else `snapshot`. */
  mode?: BackupMode;
  /** Make a plain folder a repository first. */
  init?: boolean;
  /** Return at once with `started`. `backupStatus` has the result. */
  background?: boolean;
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

export interface BackupStatusOptions extends CommonOptions {
  /** Default: every folder that is in `backup.repos` or was ever backed up. */
  dirs?: string | readonly string[];
}

/** A folder's status is that of its last backup, `started` while one runs, and `unknown` if there has been none. */
export interface BackupStatusItem extends BackupItem {
  /** In ISO 8601. */
  last_success?: string;
  /** What the next backup would take, besides held files. Absent if the repository cannot be read. */
  unpushed?: { files: number; commits: number };
}

export interface BackupRestoreOptions extends WriteOptions {
  /** The folder that was backed up, even if it is gone, or the remote's address. */
  dir: string;
  /** A new or empty folder. */
  to: string;
  /** A commit, a branch, a date, or `HEAD~N` for N backups ago. Default: the latest. */
  at?: string;
}
