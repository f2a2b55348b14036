import type { Detector } from './detector.js';
import { FAMILIES, type Family } from './families.js';
import { isPlaceholder, isWording } from './look-alikes.js';

const literal = (text: string): string => text.replaceAll('.', '\\.');
const anyOf = (prefixes: string[]): string => prefixes.map(literal).join('|');
const endsInMark = (prefix: string): boolean => /[_.-]$/.test(prefix);

function detectorOf([id, prefixes, body, preset]: Family): Detector {
  let shape: RegExp | undefined;
  return {
    id,
    preset,
    // Built on first use: most runs meet no prefix at all.
    get shape(): RegExp {
      shape ??= new RegExp(`(?<value>(?:${prefixes.split(' ').map(opening).join('|')})${body})`, 'g');
      return shape;
    },
    judge(value: string): string | undefined {
      const rest = value.slice(prefixes.split(' ').find((prefix) => value.startsWith(prefix))?.length);
      return isPlaceholder(rest) || isWording(rest) ? undefined : value;
    },
  };
}

/** A telling prefix may touch the word before it, but not stand deep in encoded data. Any other must start a word. */
function opening(prefix: string): string {
  const telling = endsInMark(prefix) && prefix.length > 3;
  return `${literal(prefix)}(?<!${telling ? '[A-Za-z0-9]{8}[\\w-]{32}' : '[A-Za-z0-9]'}${literal(prefix)})`;
}

export const PREFIXED: readonly Detector[] = FAMILIES.map(detectorOf);

const PREFIXES = FAMILIES.flatMap(([, prefixes], row) => prefixes.split(' ').map((prefix) => ({ prefix, row })));
const ALL = PREFIXES.map(({ prefix }) => prefix);
const SHORTEST_PREFIX = 3;
const BY_ENDING = new Map<string, typeof PREFIXES>();
for (const entry of PREFIXES) {
  const ending = entry.prefix.slice(-SHORTEST_PREFIX);
  BY_ENDING.set(ending, [...(BY_ENDING.get(ending) ?? []), entry]);
}
// Stopping at a mark and looking back is several times faster than trying every prefix at every letter.
const CUES = [
  new RegExp(`[_.-](?=[\\w+/=.@-]{16})(?<=${anyOf(ALL.filter(endsInMark))})`, 'g'),
  new RegExp(anyOf(ALL.filter((prefix) => !endsInMark(prefix))), 'g'),
];

/** The families whose prefix occurs in the text, in the table's order. */
export function familiesIn(text: string): Detector[] {
  const rows = new Set<number>();
  for (const cue of CUES) {
    for (cue.lastIndex = 0; cue.test(text); ) {
      const end = cue.lastIndex;
      const ending = text.slice(end - SHORTEST_PREFIX, end);
      for (const { prefix, row } of BY_ENDING.get(ending) ?? []) if (text.endsWith(prefix, end)) rows.add(row);
      // One prefix may begin inside another.
      if (!endsInMark(text.charAt(end - 1))) cue.lastIndex = end - SHORTEST_PREFIX + 1;
    }
  }
  return rows.size === 0 ? [] : PREFIXED.filter((_, row) => rows.has(row));
}
