import type { MarkdownIt, Token } from '../../markdown/index.js';
import { AFTER_SCHEME } from './lines.js';

const ADDRESS = `(?<=\\bhttps?)${AFTER_SCHEME}(?<![.,;:!?'*~_])`;
const PATH_START = /(?<=\b[A-Za-z]:|%\w{1,40}%|(?:^|\s)\.\.?)\\|(?<!\S)\\\\(?=[\w.$-]+\\[\p{L}\p{N}])/u.source;
/** A folder's name may hold a few spaces. */
const PATH_REST = /(?:[^\s`*\]]|(?<=\\)\*(?!\*)|(?<!\\)(?: [\p{L}\p{N}()]+){1,3}\\)*/u.source;
const VERBATIM = new RegExp(`${ADDRESS}|(?:${PATH_START})${PATH_REST}`, 'uy');

/** Keeps the signs of addresses and Windows paths from being read as markup. */
export function verbatim(parser: MarkdownIt): void {
  parser.inline.ruler.before('escape', 'verbatim', (state, silent) => {
    VERBATIM.lastIndex = state.pos;
    const found = VERBATIM.exec(state.src)?.[0].slice(0, state.posMax - state.pos);
    if (!found) return false;
    if (!silent) state.pending += found;
    state.pos += found.length;
    return true;
  });
}

/** Turns emphasis that nobody meant, as in `2*3*4` and `__init__.py`, back into its signs. */
export function restoreSigns(tokens: Token[]): void {
  const opened: number[] = [];
  const textAt = (index: number): string => (tokens[index]?.type === 'text' ? tokens[index].content : '');
  for (const [index, closer] of tokens.entries()) {
    if (closer.tag !== 'em' && closer.tag !== 'strong') continue;
    if (closer.nesting === 1) {
      opened.push(index);
      continue;
    }
    const start = opened.pop() ?? index;
    if (!isAccident(closer.markup, textAt(start - 1).slice(-1), textAt(start + 1), textAt(index + 1))) continue;
    for (const token of [tokens[start] as Token, closer]) Object.assign(token, { type: 'text', content: token.markup });
  }
}

function isAccident(mark: string, before: string, inside: string, after: string): boolean {
  if (mark.startsWith('_'))
    return /[/\\.]/.test(before) || /^(?:\.\w|[/\\(])/.test(after) || (mark === '__' && /^[a-z][a-z_]*$/.test(inside));
  if (/^[./]/.test(inside) && (mark === '*' || before === '/')) return true;
  return mark === '*' ? /[\p{L}\p{N})]/u.test(before) : /[a-z\d)]/i.test(before) && /^[a-z\d(]/i.test(after);
}
