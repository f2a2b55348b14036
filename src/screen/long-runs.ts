const SHORTEST_TOKEN = 20;
const IN_TOKEN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/=.@:~-]/.test(String.fromCharCode(code))));

/**
 * Only the words that are long enough to hold a token, which in prose and code is a small part of the text.
 * It leaps a token's length at a time and looks back, so most characters are never read.
 */
export function longRuns(text: string): string {
  const runs: string[] = [];
  // Everything from `start` up to `known` is in a token's alphabet.
  for (let start = 0, known = 0; start + SHORTEST_TOKEN <= text.length; ) {
    const reach = start + SHORTEST_TOKEN;
    let at = reach - 1;
    while (at >= known && inToken(text.charCodeAt(at))) at--;
    if (at >= known) {
      start = at + 1;
      known = reach;
      continue;
    }
    let end = reach;
    while (end < text.length && inToken(text.charCodeAt(end))) end++;
    runs.push(text.slice(start, end));
    start = end + 1;
    known = start;
  }
  return runs.join(' ');
}

function inToken(code: number): boolean {
  return code < 128 && IN_TOKEN[code] === 1;
}
