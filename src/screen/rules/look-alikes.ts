/** A value is judged by this much of it, so that a huge one costs no more than a usual one. */
const JUDGED = 400;

const STAND_IN_WORD =
  /example|placeholder|change[_-]?(?:me|this|it)|replace[_-]?(?:me|with|this)|redacted|insert[_-]|x{6}|not[_-]?a?[_-]?real/i;
const SHORT_STAND_IN_WORD = /(?<![A-Za-z0-9])(?:[Yy]our|YOUR|[Dd]ummy|DUMMY|[Ff]ake|FAKE|[Ss]ample|SAMPLE|TODO)/;
const TEMPLATE = /\$\{|\{\{|#\{|\$\(|%\(\w+\)|^\{\w*\}|^\[.*\]$|^%\w+%$|^\$[A-Za-z_]+\d?$|^\$[A-Z0-9_]+$|\.\.\.|\*\*\*/;
/** Pieces of the values that vendors and standards print in their documentation. */
const DOCUMENTED =
  /4eC39HqLyjWD|BQokikJOvBiI|Eby8vdM02xNO|C2y6yDjf5\/R|16C7e42F292c|AAHdqTcvCH1v|eyJzdWIiOiIxMjM0NTY3ODkw|eyJzb21lIjoicGF5bG9hZCJ9|eyJpc3MiOiJqb2Ui|2YotnFZFEjr1|tGzv3JOkF0XG|mF_9\.B5f-4|7Fjfp0ZBr1Kt|gX1fBat3bV|dGhlIHNhbXBsZ|123e4567-e89b|550e8400-e29b/;

/** Whether this stands where a secret would, and is none. */
export function isPlaceholder(whole: string): boolean {
  const value = whole.slice(0, JUDGED);
  if ([STAND_IN_WORD, SHORT_STAND_IN_WORD, TEMPLATE, DOCUMENTED].some((sign) => sign.test(value))) return true;
  const symbols = value.replace(/[^A-Za-z0-9]/g, '').toLowerCase();
  let predictable = 0;
  for (let at = 1; at < symbols.length; at++) {
    const step = symbols.charCodeAt(at) - symbols.charCodeAt(at - 1);
    if (step === 0 || step === 1) predictable++;
  }
  return predictable >= symbols.length * 0.66 || new Set(symbols).size <= Math.min(5, symbols.length / 3);
}

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const TERM = /(?:ed|x)(?:25519|448)|sha(?:256|384|512)|argon2(?:id)?|base64|x509|pkcs\d|utf8|oauth2|https?/gi;
const UNSPEAKABLE = /[^aeiouy]{5}|q[^ul]|[^aeiou]x|j[^aeiosuw]|z[^aeiouyz]|^[^aeiouy]+$/i;

function wordsOf(value: string): { words: number; letters: number; share: number } {
  const pieces = value.slice(0, JUDGED).replace(TERM, 'Term').match(PIECE) ?? [];
  const words = pieces.filter((piece) => piece.length > 2 && !UNSPEAKABLE.test(piece) && !/^[a-f]+$/i.test(piece));
  const letters = words.join('').length;
  return { words: words.length, letters, share: letters / pieces.join('').length };
}

/** Whether a key's body is really a name made of words. */
export function isWording(value: string): boolean {
  const { words, letters, share } = wordsOf(value);
  return words >= 3 && letters >= 4.2 * words && share > (/[_-]/.test(value) ? 0.82 : 0.9);
}

export function looksRandom(value: string): boolean {
  if (!/[A-Za-z]/.test(value) || /^\d{4}-\d\d-\d\dT/.test(value)) return false;
  const { share } = wordsOf(value);
  if (!/\d/.test(value)) return /[a-z]/.test(value) && /[A-Z]/.test(value) && share < 0.55;
  // Short words and numbers joined by marks, such as a cipher's name or a date.
  const joined = value.length < JUDGED && /^(?:(?:[A-Za-z]{1,12}\d{0,4}|\d{1,8})(?:[_.:/-]|$)){3,}$/.test(value);
  return !joined && share < (/[_.:/-]/.test(value) ? 0.62 : 0.76);
}

const LOCATION = /^(?:[a-z][\w+]*:\/\/|~\/|\.\.?\/|[A-Za-z]:[\\/]|arn:|urn:|vault:|projects\/|ENC[[(]|\/[a-z]+\/)/;
const FILE_OR_ADDRESS = /\.(?:json|pem|key|txt|ya?ml|env|[cm]?js|ts|py|html?|md|p12|crt|com|org|net)$/;
const HASH_OR_PUBLIC =
  /^(?:\$(?:2[aby]?|argon2\w*|[156y]|apr1|scrypt|pbkdf2[\w-]*)\$|pbkdf2|sha\d+[:$-]|md5[:$]|pk[_-]|phc_|sb_publishable_|ssh-|age1|0x[0-9a-fA-F]{1,40}$)/;

/** Whether this only says where a secret is, or is a hash or a public key. */
export function isReference(value: string): boolean {
  return LOCATION.test(value) || FILE_OR_ADDRESS.test(value.slice(-8)) || HASH_OR_PUBLIC.test(value);
}

export function isPlaceholderOrReference(value: string): boolean {
  return isPlaceholder(value) || isReference(value);
}

const STOCK_PASSWORD =
  /^(?:my|the|some|new|old|db|top|super|user|test|very|bad|wrong|[_-])*(?:p[a@][s$]{2}(?:w[o0]r?d|phrase)?|pwd?|s[e3]cr[e3]t|token|test(?:ing)?|foo|bar|baz|admin|root|guest|postgres|mysql|hunter|abc|xyz|qwerty|open ?sesame|(?:api)?[_-]?key)+[_\d!-]{0,6}$/i;

export function isStockPassword(value: string): boolean {
  return value.length < 32 && STOCK_PASSWORD.test(value);
}

export function isKey(value: string, shortest = 16): boolean {
  // Django and password managers put these in a long key too.
  const signs = value.length >= 32 && isScrambled(value) ? value.replace(/[?()]/g, '') : value;
  return value.length >= shortest && /^[\w+/=.~:!@#$%^&*|-]+$/.test(signs) && looksRandom(value);
}

/** Too short to count as words in a key, but names such as `getUserById` are made of them. */
const SHORT_WORD = /(?:^(?:is|on|to|my)|A[st]|By|D[bB]|I[dDfns]|My|No|O[fknr]|To|Up)(?![a-z])/g;

/** As a generator makes them: signs or capitals all through, few words, and none of the dots and slashes of code. */
export function isScrambled(value: string): boolean {
  if (value.length < 10 || !/^[\w!@#$%^&*+=?()-]+$/.test(value) || (value.length < 32 && /[()]/.test(value)))
    return false;
  if (/^[A-Za-z]+$/.test(value) && wordsOf(value.replace(SHORT_WORD, 'Word')).share === 1) return false;
  const breaks =
    value.slice(0, JUDGED).match(/[a-z](?=[A-Z\d])|[A-Z](?=[A-Z][a-z]|\d)|\d(?=[A-Za-z])|[!@#%^&*+]\w/g) ?? [];
  return /[a-z]/.test(value) && breaks.length >= Math.min(value.length, JUDGED) / 6 && wordsOf(value).share < 0.7;
}

/** People choose passwords, so a word with a number and a capital or a symbol counts too. */
export function isPassword(value: string, quoted: boolean): boolean {
  if (value.length < 8 || isStockPassword(value) || !/[A-Za-z]/.test(value)) return false;
  const hasSymbol = /[!@#$%^&*?]/.test(value);
  if (!/\d/.test(value))
    return (value.length >= 12 && looksRandom(value)) || ((quoted || hasSymbol) && isScrambled(value));
  return looksRandom(value) || hasSymbol || (quoted && /^[A-Z][A-Za-z]+\d{2,}$/.test(value));
}
