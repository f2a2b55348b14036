import type { ArithmeticFor, Assignment, For, Word, WordPart } from 'unbash';

export type Variables = Map<string, string>;

/** Keeps `x=$x$x`, repeated, from doubling without end. */
const LONGEST_VALUE = 2048;

/** A word without its quotes, and with the variables that the text itself has set filled in. */
export function wordValue(word: Word | Assignment, variables: Variables): string {
  if (word.type === 'Assignment') {
    return word.value.type === 'Word' ? `${word.name}=${wordValue(word.value, variables)}` : word.text;
  }
  if (variables.size === 0 || !word.text.includes('$') || !word.parts) return word.value;
  const partValue = (part: WordPart): string => {
    if (part.type === 'DoubleQuoted') return part.parts.map(partValue).join('');
    if (part.type === 'SimpleExpansion') return variables.get(part.text.slice(1)) ?? part.text;
    if (part.type === 'ParameterExpansion') return variables.get(part.text.slice(2, -1)) ?? part.text;
    return 'value' in part ? part.value : part.text;
  };
  return word.parts.map(partValue).join('');
}

export function remember(variables: Variables, assignment: Assignment): void {
  const { name, value, append } = assignment;
  const text = value.type === 'Word' && !append ? wordValue(value, variables) : undefined;
  if (text === undefined || text.length > LONGEST_VALUE || text.includes('$(')) variables.delete(name);
  else variables.set(name, text);
}

export function roundsOf(loop: For | ArithmeticFor, variables: Variables): number | undefined {
  if (loop.type === 'ArithmeticFor') {
    const { initialize: start, test } = loop;
    if (start?.type !== 'ArithmeticBinary' || test?.type !== 'ArithmeticBinary') return undefined;
    if (start.right.type !== 'ArithmeticWord' || test.right.type !== 'ArithmeticWord') return undefined;
    return (
      Math.abs(Number(test.right.value) - Number(start.right.value)) + Number(test.operator.endsWith('=')) || undefined
    );
  }
  let rounds = 0;
  for (const word of loop.wordlist ?? []) rounds += wordsIn(word, variables);
  return rounds || undefined;
}

/** How many words this one becomes, or NaN if only the running shell knows. */
function wordsIn(word: Word, variables: Variables): number {
  const { text } = word;
  const range = /^\{(\d+)\.\.(\d+)\}$/.exec(text) ?? /^\$\(seq (?:(\d+) )?(\d+)\)$/.exec(text);
  if (range) return Math.abs(Number(range[2]) - Number(range[1] ?? 1)) + 1;
  if (/^(?:"[^"@]*"|'[^']*')$/.test(text)) return 1;
  const value = wordValue(word, variables);
  return /[$`*{]/.test(value) ? Number.NaN : value.trim().split(/\s+/).length;
}

/** The length of a `sleep`. */
export function secondsOf(args: string[]): number {
  const units: Record<string, number> = { m: 60, h: 3600, d: 86_400 };
  const seconds = args.reduce((sum, arg) => sum + Number.parseFloat(arg) * (units[arg.slice(-1)] ?? 1), 0);
  return Number.isNaN(seconds) ? Number.POSITIVE_INFINITY : seconds;
}
