/** A local git command that did not succeed. The message is git's own. */
export class GitFailure extends Error {}
