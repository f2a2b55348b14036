/** One value, several separated by commas, or an array of either. */
export type List = string | readonly string[];

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Progress {
  label: string;
  done: number;
  total: number;
}

/** Options that every command takes. */
export interface CommonOptions {
  /** Default: `$WAYBILL_HOME`, else `~/.waybill`. */
  home?: string;
  /** The settings file. Default: `$WAYBILL_CONFIG`, else `waybill.yaml` in the home. */
  config?: string;
  /** Where relative paths among the options start. Default: the process's working directory. */
  cwd?: string;
  /** Default: `process.env`. */
  env?: Environment;
  /** Names this attempt. It is never the idempotency key. */
  runId?: string;
  onProgress?: (progress: Progress) => void;
}

/** Options of a command that writes. */
export interface WriteOptions extends CommonOptions {
  /** Report the plan and write nothing. */
  dryRun?: boolean;
  /** Nobody is watching, so gated actions wait for `approve`. */
  auto?: boolean;
}
