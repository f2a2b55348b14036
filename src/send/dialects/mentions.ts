/** A zero-width space: unseen, but it ends a word for whatever parses the message. */
export const BREAK = '\u200b';

const CROWD = /@(?=(?:all|channel|everyone|here|room)(?![a-z\d]))(?!(?<=[a-z\d]@)[\w-]+\.[a-z])/gi;
const BY_ID = /<(?=@[!&]?\d|users\/|at[\s>])/gi;
const BY_NAME = /(?<![a-z\d])@(?=\w|$)/gi;

/** No service pings a name in code, so `@types/node` can still be copied from there. */
export function withoutPings(text: string): string {
  return text.replace(CROWD, `@${BREAK}`).replace(BY_ID, `<${BREAK}`);
}

/** For a service where a bare `@name` pings. */
export function withoutNames(text: string): string {
  return withoutPings(text).replace(BY_NAME, `@${BREAK}`);
}

/** An unseen character would break an address, so it is percent-encoded. */
export function quietAddress(address: string): string {
  return address.replace(CROWD, '%40');
}
