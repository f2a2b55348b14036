import { request } from '../../src/system/index.js';
import { serve } from './server.js';

/**
 * A proxy before a server of the test's own. `meddle` gets each request's number and the way onward, and gives the
 * reply, or nothing to cut the line. Both it and `origin` can be changed on what is returned.
 */
export async function proxied(origin, meddle = (_number, forward, _response) => forward()) {
  const underWay = new Set();
  const proxy = { origin, meddle, bodies: [], url: '', settled: () => Promise.allSettled(underWay) };
  const { url } = await serve(async (incoming, response, body) => {
    const { method, headers } = incoming;
    function forward() {
      const reply = request({ url: new URL(proxy.origin + incoming.url), method, headers, body, timeoutMs: 60_000 });
      underWay.add(reply);
      return reply;
    }
    const reply = await Promise.resolve(proxy.meddle(proxy.bodies.push(body), forward, response)).catch(
      () => undefined,
    );
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
  });
  return Object.assign(proxy, { url });
}
