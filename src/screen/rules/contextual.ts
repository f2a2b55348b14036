import type { Context, Detector } from './detector.js';
import { isPlaceholder, isReference, isStockPassword, looksRandom } from './look-alikes.js';

const KOREAN_PASSWORD = '비밀 ?번호|비번|암호|패스워드';
const KOREAN_KEY = '토큰|시크릿|키';
const PARTICLE = '은|는|이|가|을|를|으로|로';
const KEY_KINDS =
  'api|access|secret|private|auth|app|client|service|license|encryption|signing|master|account|admin|subscription';
const NAME = `pass(?:word|wd|phrase)?|pwd?|secret|token|credentials?|_auth|key(?<=(?:${KEY_KINDS})[ _.-]?key|_key)`;
const CLOSER = '["\'`*\\]]{0,3}';
const LINK = `[ \\t]{0,24}(?::=|=>|: ?str(?:ing)? ?=|[:=：|→]|is:? |(?:${PARTICLE}):?)|>|(?<=--[a-z-]{2,24}) |(?<=[가-힣]) `;
/** Printable ASCII without quotes and angle brackets, up to the next field of a query or connection string. */
const VALUE = '(?![=:])(?:(?![&;,][\\w -]{1,30}[=:])[!#-&(-;=?-_a-~]){8,200}[\\w+/=-]*';
const OPENER = '[ \\t]{0,24}(?:\\*\\* ?)?(?<quote>["\'`]?)';

const IS_PASSWORD = new RegExp(`^(?:p|${KOREAN_PASSWORD})`, 'i');
const NOT_A_SECRET_NAME =
  /(?:page|next|continuation|sync|cursor|csrf|xsrf|public|publishable|pub|site|cache|idempotency|request|client_request|cancel|gpg|partition|primary|foreign|sort|storage|공개|캐시)[ _-]?$/i;
const KEY_KIND = new RegExp(`(?:${KEY_KINDS})[ _.-]?$`, 'i');
/** A call, an index, an operator or a dotted name. */
const CODE =
  /^[!&*@(+[{-]{0,4}[A-Za-z_$][\w$]*(?:[([]|\??\.[A-Za-z_$#]|::|-$|\|\||&&|[,;)}:][\w$,;)}([.=]*$|==|\?\?)|^[([{/\\]/;

/** Outside quotes, what ends a sentence or a statement is not part of the value. */
function trimmed(value: string, quoted: boolean): string {
  return quoted ? value : value.replace(/(?:[.,;:)\]}|\\]|\*\*){1,6}$/, '');
}

function isKey(value: string): boolean {
  return value.length >= 16 && /^[\w+/=.~:!@#$%^&*|-]+$/.test(value) && looksRandom(value);
}

/** People choose passwords, so a word with a number and a capital or a symbol counts too. */
function isPassword(value: string, quoted: boolean): boolean {
  if (value.length < 8 || isStockPassword(value) || !/[A-Za-z]/.test(value)) return false;
  const hasSymbol = /[!@#$%^&*?]/.test(value);
  if (!/\d/.test(value)) return value.length >= 12 && looksRandom(value);
  return looksRandom(value) || hasSymbol || (quoted && /^[A-Z][A-Za-z]+\d{2,}$/.test(value));
}

function judgeAssignment(found: string, { groups, before }: Context): string | undefined {
  const name = groups.name ?? '';
  const quoted = Boolean(groups.quote);
  const value = trimmed(found, quoted);
  if (!quoted && CODE.test(value) && !looksRandom(/^\W*([\w$]*)/.exec(value)?.[1] ?? '')) return undefined;
  if (!quoted && /^[\w$]{1,6}[.([,;)}]/.test(value) && /[([,;)}=]/.test(value)) return undefined;
  if (NOT_A_SECRET_NAME.test(before)) return undefined;
  // Any other key counts only as an environment variable: `sort_key` is no secret.
  if (/^key$/i.test(name) && name !== 'KEY' && !KEY_KIND.test(before)) return undefined;
  if (/^(?:pass|pwd?)$/.test(name) && /[A-Za-z]$/.test(before)) return undefined;
  if (!quoted && (name === 'Pw' || value.endsWith('('))) return undefined;
  const fits = IS_PASSWORD.test(name) ? isPassword(value, quoted) : isKey(value);
  return fits && !isReference(value) && !isPlaceholder(value) ? value : undefined;
}

function judgeAuthorization(value: string, { groups }: Context): string | undefined {
  const pair = groups.basic && /^[ -9;-~]*:([ -~]*)$/.exec(Buffer.from(value, 'base64').toString());
  const fits = pair ? isUrlPassword(pair[1] ?? '') : isKey(value) && !isReference(value);
  return fits && !isPlaceholder(value) ? value : undefined;
}

function isUrlPassword(value: string): boolean {
  if (value.length < 6 || isStockPassword(value) || isPlaceholder(value)) return false;
  // A port and a path, or a bare word, which in a URL is nearly always a stand-in.
  return !/^\d{1,5}[/?#]|^[A-Za-z]?[a-z_:@-]+$|^[A-Z_]+$|^[{[]|^x-oauth|%s/.test(value);
}

/** Secrets known by what stands before them. */
export const CONTEXTUAL: readonly Detector[] = [
  {
    id: 'url-password',
    shape: /:\/\/[\w.%+~@-]{0,100}:(?<value>[!#-&(-;=?-_a-~]{3,200}?)(?=@[\w[$][^@\s/"']{0,100}(?:[\s/"',]|$))/g,
    judge: (value) => (isUrlPassword(value) && !value.includes('://') ? value : undefined),
  },
  {
    id: 'authorization',
    shape:
      /(?:bearer|(?<basic>basic)|kakaoak|authorization["']?: ?["']?(?:token|bot|key|apikey)) {1,4}(?<value>[\w+/~-][\w+/.~-]{10}[\w+/.~-]*={0,2})/gi,
    judge: (value, context) => judgeAuthorization(value.replace(/\.{1,2}$/, ''), context),
  },
  {
    id: 'named-secret',
    shape: new RegExp(
      `(?<name>${NAME})(?:_?(?:value|base|prod|dev|live|old|new|\\d))?${CLOSER}(?:${LINK})${OPENER}(?<value>${VALUE})`,
      'gi',
    ),
    judge: judgeAssignment,
  },
  {
    id: 'named-secret',
    shape: new RegExp(
      `(?<name>${KOREAN_PASSWORD}|${KOREAN_KEY})(?: ?값|\\([^()\\n]{1,20}\\))?${CLOSER}(?:${LINK})${OPENER}(?<value>${VALUE})`,
      'g',
    ),
    judge: judgeAssignment,
  },
];
