import { forEachChild, type SyntaxNode } from 'unbash';

/** The reason in a `# waybill-ok:` comment. The tree holds no comments, so one is a match outside every word. */
export function excuseIn(text: string, script: SyntaxNode): string | undefined {
  if (!text.includes('waybill-ok:')) return undefined;
  const inWord = new Uint8Array(text.length);
  const mark = (node: SyntaxNode): void => {
    if (node.type === 'Word' || node.type === 'HereDocBody' || node.type === 'HereDocDelimiter') {
      inWord.fill(1, node.pos, node.end);
    } else forEachChild(node, mark);
  };
  mark(script);
  for (const { index, 0: opening } of text.matchAll(/#[ \t]*waybill-ok:/g)) {
    if (inWord[index]) continue;
    const start = index + opening.length;
    const [reason = ''] = text.slice(start, start + 500).split('\n', 1);
    if (reason.trim()) return reason.trim();
  }
  return undefined;
}
