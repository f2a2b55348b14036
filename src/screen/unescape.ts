const ESCAPE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colour codes start with one
  /\\{1,8}(?:[nrt"'/]|u001[bB]\[[\d;]{0,20}m|u[0-9a-fA-F]{4})|(?:%(?:25)?[0-9a-fA-F]{2}){1,99}|&(?:quot|amp|lt|gt|#34|#39|#x3C);|\x1b\[[\d;]{0,20}m/g;
const SIGNS: Record<string, string> = { n: '\r', r: '\r', t: '\t', '"': '"', "'": "'", '/': '/' };
const ENTITIES: Record<string, string> = {
  '&quot;': '"',
  '&amp;': '&',
  '&#34;': '"',
  '&#39;': "'",
  '&lt;': '<',
  '&#x3C;': '<',
  '&gt;': '>',
};

/** The text without JSON, URL, HTML and terminal escapes. An escaped line break becomes a CR, so lines keep their numbers. */
export function unescaped(text: string): string {
  return text.replace(ESCAPE, plain);
}

function plain(escaped: string): string {
  if (escaped[0] === '&') return ENTITIES[escaped] ?? escaped;
  if (escaped[0] === '%') {
    const decoded = Buffer.from(escaped.replace(/%(?:25(?=\w))?/g, ''), 'hex').toString();
    // Nobody encodes a letter or half a character: that is a percent sign within a password.
    return /^[A-Za-z0-9\uFFFD]$/.test(decoded) ? escaped : decoded.replaceAll('\n', '\r');
  }
  if (escaped.endsWith('m')) return ' ';
  const sign = SIGNS[escaped.charAt(escaped.length - 1)];
  if (sign) return sign;
  const code = Number.parseInt(escaped.slice(-4), 16);
  return code === 10 ? '\r' : String.fromCharCode(code);
}
