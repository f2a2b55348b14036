import { hostname, userInfo } from 'node:os';

/** Who is running this, for the record of a decision. */
export function whoIsThis(): string {
  try {
    return `${userInfo().username}@${hostname()}`;
  } catch {
    // A container may run under an id that has no account.
    return `${process.getuid?.()}@${hostname()}`;
  }
}
