const DEEPEST = 100;

/** The parser reads an expansion again at every level, so it is not given hundreds of levels of a long text. */
export function endOfShallowPart(text: string): number {
  if (text.length < 2000) return text.length;
  let round = 0;
  let curly = 0;
  // A bracket that is quoted or escaped closes nothing.
  for (const { index, 0: mark } of text.matchAll(/[$<>]\(|\$\{|'[)}]+'|"[)}]+"|\\.|[)}]/g)) {
    if (mark === ')') round = Math.max(0, round - 1);
    else if (mark === '}') curly = Math.max(0, curly - 1);
    else if (mark === '${') curly++;
    else if (mark[0] !== '\\' && mark[1] === '(') round++;
    if (round + curly > DEEPEST) return index;
  }
  return text.length;
}
