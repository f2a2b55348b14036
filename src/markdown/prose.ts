import type { MarkdownIt } from 'markdown-it';

const DATE = /(?:19|20)\d\d\. +\d{1,2}\.(?:\s|$)/y;
const LONGEST_ADDRESS = 4096;
/** Hangul straight after a Latin letter, a digit or a bracket. After `/`, `=` or `-` it is part of the address. */
const PARTICLE = /(?<=[a-z0-9)])[가-힣]+(?![가-힣]*[\w/=&%#-])/i;

/** `2026. 3. 5. 회의` is a date, and not three nested lists. */
export function dates(parser: MarkdownIt): void {
  const paragraph = parser.block.ruler.getRules('').at(-1);
  parser.block.ruler.before('list', 'date', (state, line, end, silent) => {
    DATE.lastIndex = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
    return DATE.test(state.src) && Boolean(paragraph?.(state, line, end, silent));
  });
}

/** A bare `https://…` is a link, which ends before a Korean particle. */
export function bareAddresses(parser: MarkdownIt): void {
  parser.set({ linkify: true });
  // This second pass would find e-mail addresses, and file names such as `notes.md`.
  parser.core.ruler.disable('linkify');
  const match = parser.linkify.matchAtStart.bind(parser.linkify);
  parser.linkify.matchAtStart = (text) => {
    const [word = ''] = text.slice(0, LONGEST_ADDRESS).split(/\s/, 1);
    return word.length < LONGEST_ADDRESS ? match(word.slice(0, PARTICLE.exec(word)?.index)) : null;
  };
}
