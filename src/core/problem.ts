import type { Explanation } from '../api/index.js';
import { runbookPath } from './package.js';

export type ProblemStatus = 'failed' | 'invalid' | 'unknown' | 'needs_approval';

export interface ProblemDetails {
  status: ProblemStatus;
  message: string;
  next: string;
  /** A page in `runbooks/`, without its extension. */
  runbook?: string;
  approval?: string;
  /** waybill's own records cannot be used, which says nothing about what a verdict was asked. */
  ofRecords?: boolean;
  cause?: unknown;
}

/** An expected way for a command to stop: the cause in the user's terms, and the next step. */
export class Problem extends Error {
  readonly details: ProblemDetails;

  constructor(details: ProblemDetails) {
    super(details.message, { cause: details.cause });
    this.name = 'Problem';
    this.details = details;
  }

  /** The fields that a receipt or one of its items takes over. */
  explain(): Explanation & { status: ProblemStatus; approval?: string } {
    const { status, message, next, runbook, approval } = this.details;
    return { status, message, next, approval, runbook: runbook && runbookPath(runbook) };
  }
}

export function invalid(message: string, next: string): Problem {
  return new Problem({ status: 'invalid', message, next });
}

/** For a program in plain JavaScript, which no type stops from leaving an option out. */
export function requireOptions<Options>(options: Options, ...names: (keyof Options & string)[]): void {
  const missing = names.filter((name) => options[name] === undefined || options[name] === null);
  refuseAll(missing.map((name) => invalid(`The option ${name} is missing.`, 'Give it in the options object.')));
}

/** Reports every fault in one go, so that the user needs one round of fixing. */
export function refuseAll(problems: readonly Problem[]): void {
  const [first] = problems;
  if (!first) return;
  const lines = (part: 'message' | 'next'): string =>
    [...new Set(problems.map((problem) => problem.details[part]))].join('\n');
  throw new Problem({ ...first.details, message: lines('message'), next: lines('next') });
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_REMEDIES: Record<string, string> = {
  ENOSPC: 'Free some disk space, then run the command again.',
  EDQUOT: 'Free some disk space, then run the command again.',
  EFBIG: 'Raise the limit on file size (ulimit -f), then run the command again.',
  EMFILE: 'Raise the limit on open files (ulimit -n), then run the command again.',
  EROFS: 'Make that disk writable, or set WAYBILL_HOME to a folder on another.',
  EACCES: 'Fix the permissions of that path, then run the command again.',
  EPERM: 'Fix the permissions of that path, then run the command again.',
  ENOTSUP: 'Choose another path.',
  ERR_FS_FILE_TOO_LARGE: 'No file of that size is read. Move it away, or choose another path.',
  EISDIR: 'A folder stands where a file is needed. Move it, or choose another path.',
  EIO: 'Check that disk, then run the command again.',
  ELOOP: 'A symbolic link there leads in a circle. Remove it, or choose another path.',
  ENAMETOOLONG: 'Choose a shorter name or path.',
  ENOTDIR: 'A file stands where a folder is needed. Move it, or choose another path.',
  EEXIST: 'A file stands where a folder is needed. Move it, or choose another path.',
};

/** Words any error as a problem. `status` is what an unforeseen error means at that point. */
export function toProblem(error: unknown, status: ProblemStatus = 'failed'): Problem {
  if (error instanceof Problem) return error;
  const remedy = SYSTEM_REMEDIES[errorCode(error) ?? ''];
  return new Problem({
    status,
    message: remedy ? errorText(error) : `Unexpected error: ${errorText(error)}`,
    next: remedy ?? 'Run it again with WAYBILL_DEBUG=1 for a stack trace, and report it.',
    cause: error,
  });
}
