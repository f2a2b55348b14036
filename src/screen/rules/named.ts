import type { Context, Detector } from './detector.js';
import { isKey, isPassword, isPlaceholderOrReference, looksRandom } from './look-alikes.js';

const KOREAN_PASSWORD = '비밀 ?번호|비번|암호|패스워드';
const KOREAN_KEY = '토큰|시크릿|키';
const PARTICLE = '은|는|이|가|을|를|으로|로';
const ADVERB = '일단|우선|임시로|그냥|현재|지금|이제|아마|전부|모두|새로|다시|똑같이';
const KEY_KINDS =
  'api|access|secret|private|auth|app|client|service|license|encryption|signing|master|account|admin|subscription|shared|internal';
const NAME = `pass(?:word|wd|phrase)?|pwd?|psk|secret|token|credentials?|_auth|key(?<=(?:${KEY_KINDS})[ _.-]?key|_key)|sig(?<=[?&]sig)|sess(?<=cookie: [^\\n]{4,90})\\w{0,8}`;
const NAME_WORD = 'pass|pw|secret|token|key|credential|auth';
const STAGE = 'value|base|prod(?:uction)?|dev|stag(?:e|ing)|local|live|old|new|\\d';
/** What may follow a name and say which one is meant. */
const QUALIFIER = [
  `_?(?:${STAGE})`,
  `(?<suffix>_(?<=(?:password|(?:api|secret)_?key)_)(?![a-z]{0,20}(?:${NAME_WORD}))[a-z]{2,20})`,
  ` ?\\((?:(?!${NAME_WORD})[\\w 가-힣]){1,20}\\)(?= ?:)`,
  ` (?:for|of) (?:(?!${NAME_WORD})[\\w .-]){1,30}?(?= is |:)`,
].join('|');
const CLOSER = '["\'`*\\]]{0,3}';
/** Links that are often followed by another name instead, which must be left to start a match of its own. */
const LOOSE_LINK = [
  ':(?<=\\$\\{\\w{1,60}:)-', // a shell variable's default
  '\\)? (?:\\|\\||\\?\\?|or)(?= ["\'])', // a default in code
  ':\\*{0,2} ?[\\r\\n]{1,4}(?:```\\w{0,10}[\\r\\n]{1,2})?(?![ \\t]|[\\w.-]{1,60}(?::|=[^=\\s]))', // the next line
  `(?:${PARTICLE}) (?:${ADVERB}) `,
  ' (?:->|[-–—] )',
  ' to (?<=(?:changed?|set|updated?|rotated?) [\\w ]{1,40} to )',
].join('|');
/** What may stand between a name and its value. */
const LINK = [
  '(?<=id ?/ ?pw) ?:? ?[\\w.@-]{1,40} ?/', // ID/PW: user / value
  `(?:${LOOSE_LINK})(?! ?["'\`]?[\\w.-]{0,40}(?:${NAME_WORD})\\w{0,20}["'\`]?[ :=])`,
  `[ \\t]{0,24}(?::=|=>|: ?str(?:ing)? ?=|[:=：→]|is:? |(?:${PARTICLE}):?)`,
  '[ \\t]{1,24}\\|', // a table's next cell
  '>', // an XML element
  ',?\\s{1,24}"?value"?[:=]', // the field or attribute after the name's
  ' \\{\\s{1,24}default {1,12}=', // a Terraform variable
  ',(?<=(?:--[a-z-]{2,24}|_[a-z]{2,10})["\'],)(?= ?["\'])', // the next argument
  ' (?<=--[a-z-]{2,24} |[가-힣] |login \\S{1,60}\\s{1,8}password |with password )', // a flag, Korean, .netrc, SQL
  ' (?<=(?:password|-key|shared key) )(?=["\']|(?<=key ))', // Gradle, SQL, nginx
  ' (?<=(?:\\benv|\\bsetx?|\\bsetenv) [\\w.]{1,60} |[가-힣] pw )', // a Dockerfile, a command that sets it
].join('|');
/** Printable ASCII without quotes and angle brackets, up to the next field of a query or connection string. */
const VALUE = '(?![=:]|\\$\\{\\w{1,60}:-)(?:(?![&;,][\\w -]{1,30}[=:])[!#-&(-;=?-_a-~]){8,200}[\\w+/=-]*';
const OPENER = '[ \\t]{0,24}(?:\\*\\* ?)?(?<quote>["\'`]?)';

const IS_PASSWORD = new RegExp(`^(?:p|${KOREAN_PASSWORD})`, 'i');
export const NOT_A_SECRET_NAME =
  /(?:page|next|continuation|sync|cursor|csrf|xsrf|public(?:[ _-]?key)?|publishable|pub|site|cache|idempotency|request|client_request|cancel|gpg|partition|primary|foreign|sort|storage|공개|파티션|정렬|캐시|단축|기본|외래|멱등)[ _-]?$/i;
/** Last words of a variable's name that make it something about a secret. */
const ABOUT_A_SECRET =
  /^_(?:IDS?|HASH(?:ED)?|DIGEST|SALT|CHECKSUM|FINGERPRINT|NAME|PREFIX|SUFFIX|HEADER|PARAM|FIELD|FILE|PATH|DIR|UR[LI]|ARN|REF|VERSION|RE|REGEXP?|PATTERN|FORMAT|CHARS|CHARSET|ALPHABET|SYMBOLS|POLICY|MASK|HINT|LABEL|PUBLIC|UUID|GUID|OID|SID)$/;
const KEY_KIND = new RegExp(`(?:${KEY_KINDS})[ _.-]?$`, 'i');
/** A call, an index, an operator or a dotted name. */
const CODE =
  /^[!&*@(+[{-]{0,4}[A-Za-z_$][\w$]*(?:[([]|\??\.[A-Za-z_$#]|::|-$|\|\||&&|[,;)}:][\w$,;)}([.=]*$|==|\?\?)|^[([{/\\]/;

/** Outside quotes, what ends a sentence or a statement is not part of the value. */
function trimmed(value: string, quoted: boolean): string {
  return quoted ? value : value.replace(/(?:[.,;:)\]}|\\]|\*\*){1,6}$/, '');
}

function isCode(value: string): boolean {
  if (value.endsWith('(') || value.includes('@entry=')) return true;
  if (/^[\w$]{1,6}[.([,;)}]/.test(value) && /[([,;)}=]/.test(value)) return true;
  return CODE.test(value) && !looksRandom(/^\W*([\w$]*)/.exec(value)?.[1] ?? '');
}

function namesASecret({ groups: { name = '', suffix, link, quote }, before }: Context): boolean {
  if (NOT_A_SECRET_NAME.test(before)) return false;
  if (suffix) return /^_[A-Z]+$/.test(suffix) && !ABOUT_A_SECRET.test(suffix);
  // Any other key counts only as an environment variable. git's `signingkey` is a public key's id.
  if (/^key$/i.test(name))
    return name === 'KEY' || (KEY_KIND.test(before) && !`${before}${name}`.endsWith('signingkey'));
  // A test's result, the end of a longer word, and two letters that encoded data is full of.
  if (name === 'PASS') return link !== ':' || before.endsWith('_');
  if (/^(?:pass|pwd?)$/.test(name)) return !/[A-Za-z]$/.test(before);
  return name !== 'Pw' || Boolean(quote);
}

function judgeAssignment(found: string, context: Context): string | undefined {
  // Most of what code gives to such a name is a variable in lower case.
  if (!/[A-Z\d]/.test(found)) return undefined;
  const { name = '', quote } = context.groups;
  const quoted = Boolean(quote);
  const value = trimmed(found, quoted);
  if (!namesASecret(context) || (!quoted && isCode(value))) return undefined;
  // Naver's client secrets are ten letters and digits.
  const mayBeShort = name === 'SECRET' || (/client[ _-]?secret$/i.test(context.before + name) && !/[\W_]/.test(value));
  // After a Korean name there is no code, and a number is a password too.
  const inProse = /^[가-힣]/.test(name);
  const fits = IS_PASSWORD.test(name)
    ? isPassword(value, quoted || inProse) || (inProse && /^\d{8,12}$/.test(value))
    : isKey(value, mayBeShort ? 10 : undefined);
  return fits && !isPlaceholderOrReference(value) ? value : undefined;
}

/** A random-looking value that is given to a telling name, in English or Korean. */
export const NAMED: readonly Detector[] = [
  {
    id: 'named-secret',
    needs: /pass|pw|psk|secret|token|cred|_auth|key|[?&]sig|sess/i,
    shape: new RegExp(`(?<name>${NAME})(?:${QUALIFIER})?${CLOSER}(?<link>${LINK})${OPENER}(?<value>${VALUE})`, 'gi'),
    judge: judgeAssignment,
  },
  {
    id: 'named-secret',
    needs: new RegExp(`${KOREAN_PASSWORD}|${KOREAN_KEY}`),
    shape: new RegExp(
      `(?<name>${KOREAN_PASSWORD}|${KOREAN_KEY})(?: ?값|\\([^()\\n]{1,20}\\))?${CLOSER}(?<link>${LINK})${OPENER}(?<value>${VALUE})`,
      'g',
    ),
    judge: judgeAssignment,
  },
];
