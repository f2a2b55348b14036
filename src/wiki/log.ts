import { errorCode, errorText, type Run } from '../core/index.js';
import { appendLog } from '../system/index.js';

export type Log = (what: string, error: unknown) => void;

const REPEAT_MS = 60_000;
const LONGEST_CAUSE = 500;

/** Writes to `logs/wiki.log`. It is never given a request, whose address and cookies hold tokens. */
export function serverLog(run: Run): Log {
  let last = { line: '', at: 0 };
  return (what, error) => {
    const masked = run.secrets.text(causeOf(error)).replace(/[\da-f]{48,}/g, '[redacted]');
    const cause = masked.slice(0, LONGEST_CAUSE);
    // One fault met by every request must not push the others out of the log.
    if (last.line === what + cause && Date.now() - last.at < REPEAT_MS) return;
    last = { line: what + cause, at: Date.now() };
    appendLog(run, 'wiki', { what, cause });
  };
}

/** `error` is an OAuth code such as `invalid_client`, and a failed `fetch` keeps its reason in `cause`. */
function causeOf(thrown: unknown): string {
  const { error, cause } = Object(thrown) as { error?: unknown; cause?: unknown };
  const deeper = cause instanceof Error ? errorText(cause) || errorCode(cause) : undefined;
  return [errorText(thrown), error, deeper].filter((part) => typeof part === 'string').join(': ');
}
