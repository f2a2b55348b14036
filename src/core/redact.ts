const MASK = '[redacted]';
/** Masking anything shorter would wreck ordinary words and hide little. */
const SHORTEST_SECRET = 6;
const SHORTEST_URL_TOKEN = 16;
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,1024}@/g;

/** The one mask that everything printed or stored passes through. */
export class Redactor {
  /** By their first characters, and then the longest first, so that thousands of findings cost no more than a few. */
  readonly #secrets = new Map<string, string[]>();

  /** Hides this value from now on, in the forms that a server or a library might quote it in. */
  add(secret: string): void {
    const tokensInUrl = secret.includes('://') ? secret.split(/[/?&=@#]/).slice(3) : [];
    for (const part of [secret, ...tokensInUrl.filter((token) => token.length >= SHORTEST_URL_TOKEN)]) {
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
    return (masked + text.slice(from)).replace(URL_PASSWORD, `$1${MASK}@`);
  }

  /** A copy with every string masked and every undefined field dropped. */
  value<Value>(value: Value): Value {
    return JSON.parse(JSON.stringify(value, (_key, part) => (typeof part === 'string' ? this.text(part) : part)));
  }
}
