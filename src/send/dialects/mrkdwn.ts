import { type Span, textOf } from './lines.js';
import { BREAK, quietAddress, withoutPings } from './mentions.js';
import { type Around, escapeAngles, quotedLines, type Syntax } from './write.js';

const MARKS = { bold: '*', italic: '_', strike: '~' };
/** These dialects have no escape, but a sign between soft hyphens is not taken for a mark. */
const SHIELD = '\u00ad';
const LOOSE_SIGN = /`|(?<![\p{L}\p{N}])[*_~]|[*_~](?![\p{L}\p{N}])/gu;

function mrkdwn(literal: (text: string) => string, address: (href: string) => string): Syntax {
  return {
    monospace: true,
    escaper(line) {
      const pairable = pairableSigns(line);
      return (text) =>
        literal(text).replace(LOOSE_SIGN, (sign) => (pairable.includes(sign) ? SHIELD + sign + SHIELD : sign));
    },
    mark: (style, inner, around) => wrap(MARKS[style], inner, around),
    code: (text, around) => (text.includes('`') ? undefined : wrap('`', literal(text), around)),
    link({ text, href }, apart) {
      const target = address(quietAddress(href));
      if (apart) return target;
      return text === href
        ? `<${target}|${target}>`
        : `<${target}|${literal(text)
            .replace(/>/g, '›')
            .replace(/</g, '‹')
            .replace(/`(?=`)/g, `\`${BREAK}`)}>`;
    },
    block: (lines) => `\`\`\`\n${literal(lines.join('\n')).replace(/`(?=``)/g, `\`${BREAK}`)}\n\`\`\``,
    line: (written) => written.replace(/^(?=\s*(?:>|&gt;))/, SHIELD),
    paragraph: quotedLines,
  };
}

/** A sign alone on its line marks nothing, and is left untouched. */
function pairableSigns(line: Span[]): string[] {
  const signs =
    textOf(line) + line.map(({ styles, code }) => styles.map((style) => MARKS[style]) + (code ? '`' : '')).join('');
  return ['*', '_', '~', '`'].filter((sign) => signs.indexOf(sign) !== signs.lastIndexOf(sign));
}

/** A mark counts only at the edge of a word, and a Korean particle follows with no space. */
function wrap(mark: string, inner: string, [before, after]: Around): string {
  return `${before === ' ' ? '' : BREAK}${mark}${inner}${mark}${/[ .,:!?]/.test(after) ? '' : BREAK}`;
}

export const slack = mrkdwn((text) => escapeAngles(withoutPings(text)), escapeAngles);

export const googleChat: Syntax = {
  ...mrkdwn(
    (text) => withoutPings(text).replace(/<(?=[a-z]+:|customEmojis\/|chat-|$)/gi, `<${BREAK}`),
    (href) => href,
  ),
  line: (written) => written.replace(/^(?=\s*(?:>|[-*] ))/, SHIELD),
};
