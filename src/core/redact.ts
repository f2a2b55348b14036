import { unescape as percentDecoded } from 'node:querystring';

const MASK = '[redacted]';
/** Masking anything shorter would wreck ordinary words and hide little. */
const SHORTEST_SECRET = 6;
const SHORTEST_URL_TOKEN = 16;
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,1024}@/g;
/** Git hosts take a token in the place of the user. */
const URL_USER_TOKEN = /(:\/\/)[\w-]{24,256}(?=(?::[^\s/]{0,1024})?@)/g;
const URL_LOGIN = /^[^/]*\/\/([^/:@]*)(?::([^/]*))?@/;
/** The best-known prefixes. The screen knows many more, but is too slow to load for every command. */
const TOKEN =
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk-|[rs]k_live_|AIza|ya29\.|hf_|npm_|eyJ)(?=[\w-]{0,80}[A-Za-z\d]{18})[\w-]+(?:\.[\w-]{20,})*|\bAKIA[A-Z\d]{16}\b/g;
const SECRET_NAME =
  /token(?!s|iz)|secret|passw(?:or)?d|passphrase|credential|apikey|webhook|(?:^|_)(?:key|pass|pw|auth|authorization|cookie|dsn|pat)(?:_|$)|_pwd$/i;
const ABOUT_A_SECRET =
  /_(?:file|path|dir|sock|id|name|type|mode|method|header|host|user|username|provider|region|enabled|limit|ttl)$|public_key|^GIT_CONFIG_KEY_/i;

/** Whether a variable of that name, such as `API_TOKEN`, is likely to hold a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
}

/** The one mask that everything printed or stored passes through. */
export class Redactor {
  /** By their first characters, and then the longest first, so that thousands of findings cost no more than a few. */
  readonly #secrets = new Map<string, string[]>();

  /** Hides this value from now on, in the forms that a server or a library might quote it in. */
  add(secret: string): void {
    const isAddress = secret.includes('://');
    if (isAddress) this.addLoginOf(secret);
    for (const part of [secret, ...(isAddress ? tokensIn(secret) : [])]) {
      if (part.length < SHORTEST_SECRET) continue;
      const encoded = [
        encodeURIComponent(part.replace(/\p{Cs}/gu, '\uFFFD')),
        new URLSearchParams({ '': part }).toString().slice(1),
      ];
      for (const form of [part, JSON.stringify(part).slice(1, -1), ...encoded]) {
        const alike = this.#secrets.get(form.slice(0, SHORTEST_SECRET)) ?? [];
        if (!alike.includes(form))
          this.#secrets.set(
            form.slice(0, SHORTEST_SECRET),
            [...alike, form].sort((a, b) => b.length - a.length),
          );
      }
    }
  }

  /** Hides the login in an address, as it is written and as a server gets it. */
  addLoginOf(address: string): void {
    const [, user = '', password = ''] = URL_LOGIN.exec(address) ?? [];
    const isToken = !password && user.length >= SHORTEST_URL_TOKEN && address.startsWith('http');
    if (!password && !isToken) return;
    const secret = password || user;
    this.add(Buffer.from(percentDecoded(`${user}:${password}`)).toString('base64'));
    // A password such as `postgres` or `waybill` is a word that messages and paths need.
    if (!/^[a-z]{1,15}$/.test(secret)) for (const form of [secret, percentDecoded(secret)]) this.add(form);
  }

  /** Hides any token in what the user typed: one that was pasted in the wrong place would be quoted in the error. */
  addTokensIn(typed: string): void {
    for (const token of typed.match(TOKEN) ?? []) this.add(token);
  }

  text(text: string): string {
    let masked = '';
    let from = 0;
    for (let at = 0; this.#secrets.size > 0 && at + SHORTEST_SECRET <= text.length; at++) {
      const secret = this.#secrets
        .get(text.slice(at, at + SHORTEST_SECRET))
        ?.find((candidate) => text.startsWith(candidate, at));
      if (!secret) continue;
      // One secret may begin inside another.
      if (at >= from) masked += text.slice(from, at) + MASK;
      from = Math.max(from, at + secret.length);
    }
    return (masked + text.slice(from)).replace(URL_PASSWORD, `$1${MASK}@`).replace(URL_USER_TOKEN, `$1${MASK}`);
  }

  /** A copy with every string masked and every undefined field dropped. */
  value<Value>(value: Value): Value {
    return JSON.parse(JSON.stringify(value, (_key, part) => (typeof part === 'string' ? this.text(part) : part)));
  }
}

/** The parts of an address that a server gets by themselves, and may repeat. */
function tokensIn(address: string): string[] {
  const parts = address.split(/[/?&=@#]/).slice(3);
  return parts.filter((part) => part.length >= SHORTEST_URL_TOKEN).flatMap((part) => [part, percentDecoded(part)]);
}
