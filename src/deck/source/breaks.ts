// Where CommonMark reads a break otherwise than someone who writes slides means it.
import type { Token } from '../../markdown/index.js';

// The items of a list typed as in a word processor: ①, •, 가., (1).
const TYPED_MARKER = /^(?:[①-⑳•◦○●□■▪▶※]|[가나다라마바사아자차카타파하][.)] |\(\d{1,2}\) )/;

/** In a file that writes its headings with `##`, a `---` right under some text ends the slide and makes no heading. */
export function keepRulesUnderText(tokens: readonly Token[]): void {
  if (!tokens.some(({ markup }) => markup === '##')) return;
  for (const token of tokens) {
    if (token.markup !== '-' || token.level > 0) continue;
    if (token.type === 'heading_open') token.type = 'paragraph_open';
    if (token.type === 'heading_close') token.type = 'hr';
  }
}

/** Marp shows every line break. Otherwise lines run on, unless the next starts with a list's mark. */
export function keepLineBreaks(tokens: readonly Token[], all: boolean): void {
  for (const { children } of tokens) {
    children?.forEach((child, index) => {
      if (child.type !== 'softbreak') return;
      const next = children[index + 1];
      if (all || (next?.type === 'text' && TYPED_MARKER.test(next.content))) child.type = 'hardbreak';
    });
  }
}
