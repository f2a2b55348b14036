import { invalid } from '../core/index.js';
import { documentParser, type Token } from './parser.js';

/** A stretch of the text that is a code block, or a paragraph or table row in which backticks make code. */
interface Block {
  kind: 'code' | 'prose' | 'row';
  start: number;
  end: number;
}

const KINDS: Record<string, Block['kind']> = { fence: 'code', code_block: 'code', inline: 'prose', tr_open: 'row' };
const MARK = /\\[\\`<%]|`+|<!--|%%/g;
const FENCE = /```|~~~/;
/** Each comment that holds a fence costs another parse. */
const MOST_FENCED_COMMENTS = 200;

/** Takes out `<!-- -->` and `%% %%`, except in code. Their line breaks stay, so that line numbers still hold. */
export function removeComments(source: string, name: string): string {
  if (!/<!--|%%/.test(source)) return source;
  let text = source;
  for (let pass = 0; pass <= MOST_FENCED_COMMENTS; pass++) {
    const result = removeUntilFence(text, name);
    if (result.finished) return result.text;
    text = result.text;
  }
  throw invalid(`${name} has over ${MOST_FENCED_COMMENTS} comments that hold code blocks.`, 'Split it.');
}

/** A fence inside a comment changes what counts as code after it, so the pass ends there. */
function removeUntilFence(text: string, name: string): { text: string; finished: boolean } {
  const blocks = blocksOf(text);
  const marks = new RegExp(MARK);
  let kept = '';
  let from = 0;
  let next = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const { 0: sign, index } = mark;
    while ((blocks[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    const block = (blocks[next]?.start ?? Number.POSITIVE_INFINITY) <= index ? blocks[next] : undefined;
    if (block?.kind === 'code') marks.lastIndex = block.end;
    else if (sign.startsWith('`'))
      marks.lastIndex += block ? codeSpanLength(text.slice(marks.lastIndex, block.end), sign, block) : 0;
    else if (!sign.startsWith('\\')) {
      const end = commentEnd(text, index, sign, name);
      const comment = text.slice(index, end);
      kept += text.slice(from, index) + comment.replace(/[^\n]+/g, '');
      from = end;
      // Spaces left at the start of a line would indent it into code.
      if (index === 0 || text[index - 1] === '\n' || comment.includes('\n')) while (text[from] === ' ') from++;
      if (FENCE.test(comment)) return { text: kept + text.slice(from), finished: false };
      marks.lastIndex = from;
    }
  }
  return { text: kept + text.slice(from), finished: true };
}

function commentEnd(text: string, start: number, opener: string, name: string): number {
  const closer = opener === '%%' ? '%%' : '-->';
  const at = text.indexOf(closer, start + 2);
  if (at >= 0) return at + closer.length;
  throw invalid(
    `${name}, line ${text.slice(0, start).split('\n').length}: ${opener} opens a comment that never ends, so it is unclear what is private.`,
    `End it with ${closer}, or write \\${opener} to show the sign itself.`,
  );
}

/** How far the closing backticks are, or 0 if the span never closes. */
function codeSpanLength(rest: string, ticks: string, { kind }: Block): number {
  for (const run of rest.matchAll(/`+|(?<!\\)\|/g)) {
    if (run[0] === ticks) return run.index + ticks.length;
    if (run[0] === '|' && kind === 'row') break;
  }
  return 0;
}

function blocksOf(text: string): Block[] {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const parser = documentParser();
  const tokens: Token[] = [];
  // Blocks only: a full parse moves footnotes to the end.
  parser.block.parse(text, parser, {}, tokens);
  return tokens.flatMap(({ type, map }) => {
    const kind = KINDS[type];
    if (!map || !kind) return [];
    return { kind, start: lineStarts[map[0]] ?? text.length, end: lineStarts[map[1]] ?? text.length };
  });
}
