import type { WriteOptions } from './options.js';
import type { Item } from './receipt.js';

/** Give one of `paths`, `allow` and `disallow`. */
export interface ScanOptions extends WriteOptions {
  /** Files and folders. */
  paths?: readonly string[];
  /** The fingerprint of a false alarm. That one value then passes every command. */
  allow?: string;
  /** A fingerprint that was allowed, and should be a finding again. */
  disallow?: string;
}

/** A finding (`failed`), a file that could not be screened (`unknown`), or a fingerprint allowed or disallowed. */
export interface ScanItem extends Item {
  path?: string;
  /** The member of an archive or document that `line` counts in. */
  part?: string;
  line?: number;
  rule?: string;
  fingerprint?: string;
}
