import { randomBytes } from 'node:crypto';
import { serve } from '../../support/server.js';

/** A receiver that takes only well-formed posts. `next(...)` scripts its answers to the coming ones. */
export async function startWebhook(path = '/hook') {
  const messages = [];
  const keys = [];
  const script = [];
  const { url, stop } = await serve(async (request, response, body) => {
    const wellFormed =
      request.method === 'POST' &&
      request.url === path &&
      request.headers['content-type']?.startsWith('application/json');
    if (!wellFormed || !request.headers['idempotency-key']) return response.writeHead(400).end();
    const { status = 200, headers, keeps = status === 200, hangsUp, until } = script.shift() ?? {};
    keys.push(request.headers['idempotency-key']);
    if (keeps) messages.push(JSON.parse(body).text);
    await until;
    if (hangsUp) return request.socket.destroy();
    response.writeHead(status, headers).end(request.url);
  });
  return {
    room: { provider: 'webhook', url: url + path },
    messages,
    keys,
    stop,
    next: (...answers) => script.push(...answers),
  };
}

export const standIns = [
  {
    name: 'webhook',
    async start() {
      const secret = randomBytes(16).toString('hex');
      const { room, messages, next } = await startWebhook(`/${secret}`);
      return {
        room,
        secrets: [secret],
        messages: () => messages,
        loseNextReply: () => next({ hangsUp: true }),
        loseNextRequest: () => next({ hangsUp: true, keeps: false }),
        refuseNext: () => next({ status: 403 }),
        limitNext: () => next({ status: 429, headers: { 'Retry-After': '0' } }),
        confirmed: 'accepted',
      };
    },
  },
];
