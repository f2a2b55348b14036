import { BREAK, quietAddress, withoutNames, withoutPings } from './mentions.js';
import { type Around, keepSpaces, quotedLines, type Syntax } from './write.js';

const MARKS = { bold: '**', italic: '*', strike: '~~' };
const SIGN = /[\\`*~[\]<|]|(?<![a-z\d])_|_(?![a-z\d])/gi;
const PUNCTUATION = /[\p{P}\p{S}\p{Cs}]/u;

function escapeSigns(text: string): string {
  return text.replace(SIGN, '\\$&');
}

/** CommonMark also reads entities, and Mattermost reads formulas. */
function escapeCommonMark(text: string): string {
  return escapeSigns(text).replace(/&(?=#?\w+;)|\$/g, '\\$&');
}

function line(written: string): string {
  return keepSpaces(written)
    .replace(/^(\s*)([-+#>=])/, '$1\\$2')
    .replace(/^(\s*\d+)([.)])(?!\S)/, '$1\\$2');
}

/** CommonMark leaves the asterisks of `**50%**가`, unless something unseen stands between the sign and the mark. */
function mark(style: keyof typeof MARKS, inner: string, [before, after]: Around): string {
  const inside = (outer: string, end = ''): string =>
    end === '*' || (outer !== ' ' && PUNCTUATION.test(end)) ? BREAK : '';
  const outside = (outer: string): string => (outer === '' ? BREAK : '');
  const text = inside(before, inner[0]) + inner + inside(after, inner.at(-1));
  return outside(before) + MARKS[style] + text + MARKS[style] + outside(after);
}

function code(text: string): string | undefined {
  if (text.includes('``')) return undefined;
  return text.includes('`') ? `\`\` ${withoutPings(text)} \`\`` : `\`${withoutPings(text)}\``;
}

function labelled(label: string, href: string): string {
  return `[${label}](${quietAddress(href).replace(/\(/g, '%28').replace(/\)/g, '%29')})`;
}

/** An exclamation mark before a link would make it an image. */
function commonMarkLine(written: string): string {
  return line(written).replace(/!\[(?=(?:\\.|[^\\[\]])*\]\()/g, `!${BREAK}[`);
}

const discordText = (text: string): string => escapeSigns(withoutPings(text));

export const discord: Syntax = {
  monospace: true,
  escaper: () => discordText,
  mark,
  code,
  link({ text, href }, apart) {
    if (apart) return quietAddress(href);
    if (text === href) return `<${quietAddress(href)}>`;
    // Discord will not hide an address behind a label that holds one.
    return text.includes('://') ? `${discordText(text)} (<${quietAddress(href)}>)` : labelled(discordText(text), href);
  },
  block: (lines, language) =>
    `\`\`\`${language}\n${withoutPings(lines.join('\n')).replace(/`(?=``)/g, `\`${BREAK}`)}\n\`\`\``,
  line,
  paragraph: quotedLines,
};

const mattermostText = (text: string): string => escapeCommonMark(withoutNames(text));

export const mattermost: Syntax = {
  monospace: true,
  escaper: () => mattermostText,
  mark,
  code,
  link: ({ text, href }, apart) =>
    apart && mattermostText(href) === href ? href : labelled(mattermostText(text), href),
  block(lines, language) {
    const text = withoutPings(lines.join('\n')).replace(/`{16}/g, `$&${BREAK}`);
    const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    return `${fence}${language}\n${text}\n${fence}`;
  },
  line: commonMarkLine,
  paragraph: quotedLines,
};

/** A card would fill in `{{DATE(…)}}`. */
const teamsText = (text: string): string =>
  escapeCommonMark(withoutPings(text)).replace(/\{(?=\{(?:DATE|TIME))/g, `{${BREAK}`);

/** A TextBlock has no code and no quotes, and breaks a line only at a blank one. */
export const teams: Syntax = {
  monospace: false,
  escaper: () => teamsText,
  mark,
  code: () => undefined,
  link: ({ text, href }) => labelled(teamsText(text), href),
  block: (lines) => lines.map((text) => line(teamsText(text))).join('\n\n'),
  line: commonMarkLine,
  paragraph: (lines, quoted) => lines.map((text) => (quoted ? `│ ${text}` : text)).join('\n\n'),
};
