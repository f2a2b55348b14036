import { createParser, type MarkdownIt, type Token } from '../../markdown/index.js';

type BlockRule = Parameters<MarkdownIt['block']['ruler']['before']>[2];
type BlockState = Parameters<BlockRule>[0];

/** Markdown with what slides add. Its own tokens are `notes`, `ignored` and `unclosed`. */
export function parseSlides(text: string): Token[] {
  // With HTML blocks off, the Markdown inside a <div> is still read, and its tags are met one by one.
  const parser = createParser({ html: true }).disable('html_block');
  const interrupts = { alt: ['paragraph', 'reference', 'blockquote', 'list'] };
  parser.block.ruler.before(
    'table',
    'notes',
    enclosed('notes', /^:{3,}\s*(?:notes|\{\s*\.notes\s*\})\s*:*\s*$/i, /^\s*:{3,}\s*$/, ':::'),
    interrupts,
  );
  parser.block.ruler.before('table', 'comment', enclosed('notes', /^<!--/, /-->/, '-->'), interrupts);
  parser.block.ruler.before(
    'table',
    'style',
    enclosed('ignored', /^<(?:style|script)(?:\s[^>]*)?>/i, /<\/(?:style|script)>/i, 'its closing tag'),
    interrupts,
  );
  parser.block.ruler.before('table', 'division', division, interrupts);
  parser.block.ruler.before('reference', 'footnote', footnote, interrupts);
  return parser.parse(text, {});
}

function lineAt(state: BlockState, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

function isCode(state: BlockState, line: number): boolean {
  return (state.sCount[line] ?? 0) - state.blkIndent >= 4;
}

function push(state: BlockState, type: string, content: string, line: number): void {
  Object.assign(state.push(type, '', 0), { content, map: [line, line + 1], children: type === 'inline' ? [] : null });
  state.line = Math.max(state.line, line + 1);
}

/** A block that runs from `opening` to `closing`, over blank lines too. Text after it on its last line is kept. */
function enclosed(type: string, opening: RegExp, closing: RegExp, closer: string): BlockRule {
  return (state, start, end, silent) => {
    if (!opening.test(lineAt(state, start)) || isCode(state, start)) return false;
    if (silent) return true;
    const lines: string[] = [];
    for (let line = start; line < end; line++) {
      const text = line === start ? lineAt(state, line).replace(opening, '') : lineAt(state, line);
      const close = closing.exec(text);
      lines.push(text.slice(0, close?.index));
      if (!close) continue;
      push(state, type, lines.join('\n').trim(), start);
      push(state, 'inline', text.slice(close.index + close[0].length).trim(), line);
      return true;
    }
    push(state, 'unclosed', closer, start);
    state.line = end;
    return true;
  };
}

/** The fences of pandoc's other divisions, such as columns. What they hold flows on as usual. */
function division(state: BlockState, line: number, _end: number, silent: boolean): boolean {
  if (!/^:{3,}\s*(?:[a-z][\w-]*|\{[^}]*\})?\s*:*$/i.test(lineAt(state, line).trimEnd()) || isCode(state, line))
    return false;
  if (!silent) state.line = line + 1;
  return true;
}

/** A footnote of one word would be taken for a link's definition, and vanish. */
function footnote(state: BlockState, line: number, _end: number, silent: boolean): boolean {
  if (!/^\[\^[^\]]+\]:/.test(lineAt(state, line))) return false;
  if (!silent) push(state, 'inline', lineAt(state, line), line);
  return true;
}
