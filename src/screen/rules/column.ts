import type { Context, Detector } from './detector.js';
import { isPlaceholderOrReference } from './look-alikes.js';
import { isGeneratedKey, isHexKey, passwordStrength } from './strength.js';

const PASSWORD = 'password|passwd|pwd?|비밀 ?번호|비번|암호|패스워드';
const KEY = 'secret|token|(?:api|access|secret)[ _]?(?:key|키)|토큰|시크릿|인증 ?키';
const CELL_START = '(?:^|[|,;\\t\\r\\n])[ "*]{0,4}(?:[a-z가-힣]{1,10}[ _])?';
const MOST_ROWS = 30;

/** A separator within a quoted cell is part of it. */
function cellsOf(row: string, separator: string): string[] {
  return row
    .replace(/(?<=^|[,;\t] ?)"[^"]*"(?=[,;\t]| *$)/g, (cell) => cell.replaceAll(separator, '\n'))
    .split(separator)
    .map((cell) => cell.replaceAll('\n', separator));
}

/** All the column's secrets count as one value, so that clearing one false alarm clears no other row. */
function judge(rows: string, { groups: { password, rest = '', semicolon } }: Context): string | undefined {
  const separator = /[|,;\t]/.exec(rest)?.[0] ?? (semicolon ? ';' : (/[|\t]/.exec(rows)?.[0] ?? ','));
  const fromTheRight = rest.split(separator).length;
  const secrets = rows
    .split(/[\r\n]+/)
    .filter((row) => row.includes(separator))
    .map((row) => (cellsOf(row, separator).at(-fromTheRight) ?? '').trim().replace(/^["`]|["`]$/g, ''))
    .filter((cell) => /^[!-~]{8,300}$/.test(cell) && !isPlaceholderOrReference(cell))
    .filter((cell) => isGeneratedKey(cell) || isHexKey(cell) || (password && passwordStrength(cell)));
  return secrets.join('\n') || undefined;
}

/** The first rows under a heading such as "password", in a Markdown table or a CSV file. */
export const COLUMN: Detector = {
  id: 'secret-column',
  needs: /pass|pw|secret|token|key|비밀|비번|암호|패스|토큰|시크릿|키/i,
  shape: new RegExp(
    `(?:(?<password>${PASSWORD})|${KEY})(?=["* ]{0,24}[|,;\\t\\r\\n])(?<=${CELL_START}(?:${PASSWORD}|${KEY}))` +
      // A heading follows or comes before: a name alone on its line, or with a comma after it, is code.
      `(?<rest>["* ]{0,24}(?:[|,;\\t] ?["*a-z가-힣][\\w 가-힣"*|,;\\t/-]{1,200}|\\|)|(?<=[\\w가-힣"](?:[,\\t]|(?<semicolon>;))"?[\\w 가-힣]{2,24})"?\\t{0,50})` +
      ` {0,8}[\\r\\n]{1,4}(?<value>(?:[^\\r\\n]{3,400}(?:[\\r\\n]{1,4}|$)){1,${MOST_ROWS}})`,
    'gi',
  ),
  judge,
};
