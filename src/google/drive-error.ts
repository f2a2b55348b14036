/** A call that did not succeed. It holds nothing of the request, and so no token. */
export class DriveError extends Error {
  /** 0 when no reply came. */
  readonly status: number;
  readonly reason: string;
  /** Whether Drive may have acted on it all the same. */
  readonly mayHaveApplied: boolean;

  constructor(message: string, status: number, reason: string, mayHaveApplied: boolean) {
    super(message);
    this.status = status;
    this.reason = reason;
    this.mayHaveApplied = mayHaveApplied;
  }
}
