import { randomBytes } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { serve } from '../../support/server.js';

export const PREFIX = '/relay';
export const newSecret = () => randomBytes(16).toString('hex');

/**
 * What the chat stand-ins share. A route is `{ on: /METHOD path/, posts?, answer }`, and `posts` marks one that shows
 * something in the room. An answer is `[status, body, headers]`. Any other request fails the test.
 */
export async function chatService({ routes, authorize = () => undefined, refusal, limit }) {
  const held = [];
  const requests = [];
  const script = [];
  const overrides = [];
  const surprises = [];
  onTestFinished(() => expect(surprises).toEqual([]));

  async function answer(request, body) {
    const url = new URL(request.url, 'http://stand-in');
    const line = `${request.method} ${url.pathname.slice(PREFIX.length)}`;
    const route = url.pathname.startsWith(`${PREFIX}/`) && routes.find(({ on }) => on.test(line));
    if (!route) throw new Error(`no route for ${request.method} ${url.pathname}`);
    const call = {
      line,
      body,
      headers: request.headers,
      query: url.searchParams,
      params: route.on.exec(line).slice(1).map(decodeURIComponent),
      ...(await fieldsOf(request.headers['content-type'] ?? '', body)),
    };
    requests.push(call);
    const override = overrides.find(({ on }) => on.test(line));
    const step = override ?? (route.posts && script.shift());
    if (step && !step.arrives) return step.reply;
    const reply = authorize(call) ?? route.answer(call, held);
    return step ? step.reply : reply;
  }

  const { url } = await serve(async (request, response, body) => {
    const reply = await answer(request, body).catch((error) => {
      surprises.push(error.message);
      return [404, {}];
    });
    if (!reply) return request.socket.destroy();
    const [status, content = '', headers] = reply;
    response.writeHead(status, headers).end(typeof content === 'string' ? content : JSON.stringify(content));
  });

  return {
    url: url + PREFIX,
    held,
    requests,
    splits: true,
    messages: () => held.filter(({ text }) => text).map(({ text }) => text),
    loseNextReply: () => script.push({ arrives: true }),
    loseNextRequest: () => script.push({}),
    refuseNext: () => script.push({ reply: refusal }),
    limitNext: () => script.push({ reply: limit }),
    answerNext: (reply, { arrives = false } = {}) => script.push({ reply, arrives }),
    /** Answers such requests so, or cuts the line, until the function that it returns is called. */
    override(on, reply = undefined) {
      overrides.push({ on, reply });
      return () => overrides.splice(0);
    },
  };
}

export const filesIn = (held) => () => held.filter(({ file }) => file).map(({ file }) => file);

async function fieldsOf(type, body) {
  if (type.startsWith('application/json')) return { json: JSON.parse(body) };
  if (!/^multipart|urlencoded/.test(type)) return {};
  const form = {};
  for (const [field, value] of await new Response(body, { headers: { 'Content-Type': type } }).formData())
    form[field] =
      typeof value === 'string' ? value : { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) };
  return { form };
}
