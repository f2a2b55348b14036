import type { MarkdownIt, StateCore, StateInline } from 'markdown-it';
// @ts-expect-error It ships no types, and the separate ones describe an older markdown-it.
import footnotePlugin from 'markdown-it-footnote';
import { invalid } from '../core/index.js';

/** The plug-in copies the whole document once for each footnote. */
const MOST_FOOTNOTES = 2000;
const ENDLESS_LABEL = /\[\^[^\] \n]{200}/y;

/** `[^label]` is a `footnote_ref`, and the notes follow the text, between `footnote_block_open` and its close. */
export function footnotes(parser: MarkdownIt): void {
  parser.use(footnotePlugin);
  // It would take the `^[a-z]` of a regular expression for a note.
  parser.inline.ruler.disable('footnote_inline');
  parser.inline.ruler.before('footnote_ref', 'endless_label', skipEndlessLabel);
  parser.core.ruler.after('block', 'footnote_count', refuseTooMany);
}

/** The plug-in would look for the end of the label from every `[^` of a long run. */
function skipEndlessLabel(state: StateInline, silent: boolean): boolean {
  ENDLESS_LABEL.lastIndex = state.pos;
  if (!ENDLESS_LABEL.test(state.src)) return false;
  if (!silent) state.pending += '[';
  state.pos++;
  return true;
}

function refuseTooMany({ tokens }: StateCore): void {
  if (tokens.filter(({ type }) => type === 'footnote_reference_open').length > MOST_FOOTNOTES)
    throw invalid(`A document has over ${MOST_FOOTNOTES} footnotes.`, 'Split it.');
}
