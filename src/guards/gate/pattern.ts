// Users' patterns know only `*`. It is matched without backtracking, so no pattern can hang a hook.

export function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** Whether the whole text fits the pattern. Both are already folded. */
export function fits(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = text.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return text.length - last.length >= from && text.endsWith(last);
}

/** The pattern's first word is the program. Its options may then stand anywhere, and its other words in order. */
export function fitsCommand(pattern: string, name: string, args: readonly string[]): boolean {
  const [program = '', ...wanted] = fold(pattern).trim().split(/\s+/);
  if (!fits(program.slice(program.lastIndexOf('/') + 1), fold(name))) return false;
  const given = args.map(fold);
  let from = 0;
  return wanted.every((word) => {
    if (word.startsWith('-')) return given.some((arg) => fits(word, arg) || fits(`${word}=*`, arg));
    from = given.findIndex((arg, index) => index >= from && fits(word, arg)) + 1;
    return from > 0;
  });
}
