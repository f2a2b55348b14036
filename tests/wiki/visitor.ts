import { request as plain } from 'node:http';
import { request as secure } from 'node:https';
import { expect } from 'vitest';

/** As much of a browser as signing in needs: a cookie jar, forms with their `Origin`, and redirects. */
export function visitor({ headers: usual = {}, ca = undefined } = {}) {
  const jar = new Map();

  function send(address, { form = undefined, headers = {} } = {}) {
    const url = new URL(address);
    const sendable = ({ path, secure }) => url.pathname.startsWith(path) && (!secure || url.protocol === 'https:');
    const cookie = [...jar.values()].filter(sendable).map(({ pair }) => pair);
    const posting = form ? { origin: url.origin, 'content-type': 'application/x-www-form-urlencoded' } : {};
    const options = {
      method: form ? 'POST' : 'GET',
      headers: { cookie: cookie.join('; '), ...usual, ...posting, ...headers },
      agent: false,
      ca,
    };
    return new Promise<{ status; headers; body }>((resolve, reject) => {
      (url.protocol === 'https:' ? secure : plain)(url, options, async (reply) => {
        const { date: _date, ...rest } = reply.headers;
        for (const line of reply.headers['set-cookie'] ?? []) keep(line);
        resolve({ status: reply.statusCode, headers: rest, body: Buffer.concat(await reply.toArray()).toString() });
      })
        .on('error', reject)
        .end(form && new URLSearchParams(form).toString());
    });
  }

  function keep(line) {
    const [pair, name, value] = /^([^=]+)=([^;]*)/.exec(line);
    if (value) jar.set(name, { pair, path: /; path=([^;]+)/i.exec(line)[1], secure: /; secure/i.test(line) });
    else jar.delete(name);
  }

  /** Follows redirects, and says where it ended. */
  async function go(url, form = undefined) {
    const reply = await send(url, { form });
    const next = reply.headers.location ?? reply.headers.refresh?.replace('0; url=', '');
    if (next) return go(new URL(next, url).href);
    const image = /<img src="([^"]+)"[^>]* hidden>/.exec(reply.body)?.[1];
    if (image) expect((await send(new URL(image, url), { headers: { referer: url } })).status).toBe(204);
    return { ...reply, url };
  }

  return { send, go, jar };
}
