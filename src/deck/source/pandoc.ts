// pandoc's own blocks. Their tokens are `division`, `pause`, `footnote` and `definition`.
import type { MarkdownIt } from '../../markdown/index.js';
import { type BlockRule, type BlockState, INTERRUPTS, isCode, lineAt, push } from './rules.js';

const TITLE_BLOCK = /^\s*(?:%(?: .*)?(?:\n|$)(?: +\S.*\n)*){1,3}/;
const DIVISION = /^:{3,}(?: *([a-z][\w-]*|\{[^}]*\}))?(?: +:+|(?<!:):+)?$/i;
const FOOTNOTE = /^\[\^([^\][]+)\]:/;
const DEFINITION = /^:\s+(?=\S)/;

export function pandocBlocks({ block: { ruler } }: MarkdownIt): void {
  ruler.before('table', 'division', oneLine('division', DIVISION), INTERRUPTS);
  ruler.before('table', 'pause', oneLine('pause', /^\. \. \.$/));
  // A footnote of one word would be taken for a link's definition, and vanish.
  ruler.before('reference', 'footnote', footnote, INTERRUPTS);
  ruler.before('reference', 'definition', definition, INTERRUPTS);
}

/** Up to three opening lines that start with `%` give the title, the authors and the date. */
export function splitTitleBlock(text: string): { meta: Record<string, unknown>; body: string } {
  const [block = ''] = TITLE_BLOCK.exec(text) ?? [];
  const [title, author, date] = block
    .split(/^\s*?%/m)
    .slice(1)
    .map((field) => field.trim());
  const meta = block ? { title: title?.replace(/\s+/g, ' '), author: author?.split(/[;\n]/), date } : {};
  return { meta, body: block.replace(/[^\n]/g, '') + text.slice(block.length) };
}

function oneLine(type: string, form: RegExp): BlockRule {
  return (state, line, _end, silent) => {
    const found = form.exec(lineAt(state, line).trimEnd());
    if (!found || isCode(state, line)) return false;
    if (!silent) push(state, type, found[1] ?? '', line);
    return true;
  };
}

function footnote(state: BlockState, line: number, end: number, silent: boolean): boolean {
  const label = FOOTNOTE.exec(lineAt(state, line))?.[1];
  if (!label) return false;
  if (silent) return true;
  push(state, 'footnote', label, line);
  pushIndented(state, lineAt(state, line), line, end);
  return true;
}

/** Its term is the paragraph before it. After a table, the same mark gives a caption. */
function definition(state: BlockState, line: number, end: number, silent: boolean): boolean {
  if (!DEFINITION.test(lineAt(state, line)) || isCode(state, line)) return false;
  if (silent) return true;
  const [opener, term, closer] = state.tokens.slice(-3);
  if (closer?.type === 'paragraph_close' && opener && !term?.content.includes('\n')) opener.type = 'term';
  push(state, opener?.type === 'term' || term?.type === 'definition' ? 'definition' : 'caption', '', line);
  pushIndented(state, lineAt(state, line).replace(DEFINITION, ''), line, end);
  return true;
}

/** The text goes on for as long as its lines are indented, over single blank lines too. */
function pushIndented(state: BlockState, first: string, start: number, end: number): void {
  const goesOn = (line: number): boolean =>
    line < end &&
    !state.isEmpty(line) &&
    (state.sCount[line] ?? 0) - state.blkIndent >= 2 &&
    !/^(?:```|~~~|<!--|:|[-*+] )/.test(lineAt(state, line));
  let [text, next] = [first, start + 1];
  for (; goesOn(next) || (state.isEmpty(next) && goesOn(next + 1)); next++) {
    text += state.isEmpty(next) ? '  ' : `\n${lineAt(state, next)}`;
  }
  push(state, 'inline', text, start);
  state.line = next;
}
