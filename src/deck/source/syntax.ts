import {
  bareAddresses,
  calloutsAsQuotes,
  createParser,
  dates,
  type MarkdownIt,
  type Token,
  tasks,
} from '../../markdown/index.js';
import { pandocBlocks } from './pandoc.js';
import { type BlockRule, INTERRUPTS, isCode, lineAt, push } from './rules.js';

let slideParser: MarkdownIt | undefined;

/** Markdown with what slides add. Its own tokens are `notes`, `comment`, `ignored`, `unclosed` and pandoc's. */
export function parseSlides(text: string): Token[] {
  slideParser ??= newParser();
  return slideParser.parse(text, {});
}

export function parseLine(text: string): Token {
  slideParser ??= newParser();
  return slideParser.parseInline(text, {})[0] as Token;
}

function newParser(): MarkdownIt {
  // With HTML blocks off, the Markdown inside a <div> is still read, and its tags are met one by one.
  const parser = createParser({ html: true }).disable(['html_block', 'strip_references']);
  parser.block.ruler.before(
    'table',
    'notes',
    enclosed('notes', /^:{3,}\s*(?:notes|\{\s*\.notes\s*\})[\s:]*$/i, /^\s*:{3,}\s*$/, ':::'),
    INTERRUPTS,
  );
  parser.block.ruler.before('table', 'comment', enclosed('comment', /^<!--/, /-->/, '-->'), INTERRUPTS);
  parser.block.ruler.before(
    'table',
    'style',
    enclosed('ignored', /^<(?:style|script)(?:\s[^>]*)?>/i, /<\/(?:style|script)>/i, 'its closing tag'),
    INTERRUPTS,
  );
  return parser.use(pandocBlocks).use(calloutsAsQuotes).use(tasks).use(dates).use(bareAddresses);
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
      lines.push(text.slice(0, close?.index).trimEnd());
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
