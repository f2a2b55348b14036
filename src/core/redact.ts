const MASK = '[redacted]';
/** Masking anything shorter would wreck ordinary words and hide little. */
const SHORTEST_SECRET = 6;
const SHORTEST_URL_TOKEN = 16;
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,1024}@/g;

/** The one mask that everything printed or stored passes through. */
export class Redactor {
  readonly #secrets = new Set<string>();

  /** Hides this value from now on, in the forms that a server or a library might quote it in. */
  add(secret: string): void {
    const tokensInUrl = secret.includes('://') ? secret.split(/[/?&=@#]/).slice(3) : [];
    for (const part of [secret, ...tokensInUrl.filter((token) => token.length >= SHORTEST_URL_TOKEN)]) {
      if (part.length < SHORTEST_SECRET) continue;
      this.#secrets.add(part).add(JSON.stringify(part).slice(1, -1));
      this.#secrets.add(encodeURIComponent(part.replace(/\p{Cs}/gu, '\uFFFD')));
      this.#secrets.add(new URLSearchParams({ '': part }).toString().slice(1));
    }
  }

  text(text: string): string {
    const longestFirst = [...this.#secrets]
      .filter((secret) => text.includes(secret))
      .sort((a, b) => b.length - a.length);
    return longestFirst
      .reduce((masked, secret) => masked.replaceAll(secret, MASK), text)
      .replace(URL_PASSWORD, `$1${MASK}@`);
  }

  /** A copy with every string masked and every undefined field dropped. */
  value<Value>(value: Value): Value {
    return JSON.parse(JSON.stringify(value, (_key, part) => (typeof part === 'string' ? this.text(part) : part)));
  }
}
