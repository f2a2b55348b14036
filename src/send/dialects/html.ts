import { spelledOut } from './lines.js';
import { BREAK, quietAddress, withoutNames, withoutPings } from './mentions.js';
import { escapeAngles, keepSpaces, quotedLines, type Syntax } from './write.js';

const TAGS = { bold: 'b', italic: 'i', strike: 's' };

function tagged(prose: (text: string) => string, code: (text: string) => string): Omit<Syntax, 'paragraph'> {
  return {
    monospace: true,
    escaper: () => prose,
    mark: (style, inner) => `<${TAGS[style]}>${inner}</${TAGS[style]}>`,
    code: (text) => `<code>${code(text)}</code>`,
    link({ text, href }, apart) {
      const address = escapeAngles(quietAddress(href)).replace(/"/g, '&quot;');
      return apart ? address : `<a href="${address}">${prose(text)}</a>`;
    },
    block: (lines, language) =>
      `<pre><code${language && ` class="language-${language}"`}>${code(lines.join('\n'))}</code></pre>`,
  };
}

export const telegram: Syntax = {
  ...tagged(
    (text) => escapeAngles(withoutNames(text)),
    (text) => escapeAngles(withoutPings(text)),
  ),
  paragraph: (lines, quoted) => (quoted ? `<blockquote>${lines.join('\n')}</blockquote>` : lines.join('\n')),
};

/** Matrix's is the only mention that a reader of HTML knows. */
export function withoutRoomPing(text: string): string {
  return text.replace(/(?<![a-z\d/])@(?=room\b)/gi, `@${BREAK}`);
}

const htmlText = (text: string): string => escapeAngles(withoutRoomPing(text));
const anchors = tagged(htmlText, htmlText);

export const html: Syntax = {
  ...anchors,
  // A mail reader may not find a bare address by itself.
  link: (span) => anchors.link(span, false),
  line: keepSpaces,
  paragraph: (lines, quoted) =>
    quoted ? `<blockquote>${lines.join('<br>')}</blockquote>` : `<p>${lines.join('<br>')}</p>`,
  between: '\n',
};

export const plain: Syntax = {
  monospace: false,
  escaper: () => (text) => text,
  // Without its marks, what was struck out would read as if it still held.
  mark: (style, inner) => (style === 'strike' ? `~~${inner}~~` : inner),
  code: (text) => text,
  link: spelledOut,
  block: (lines) => lines.join('\n'),
  paragraph: quotedLines,
};
