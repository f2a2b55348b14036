import { serve } from '../../support/server.js';
import { startNtfy } from '../../support/services.js';

/** A real ntfy server, behind a relay that can cut a line or refuse. */
export async function startTopic(settings = {}) {
  const server = await startNtfy(settings);
  const faults = [];
  const { url } = await serve(async ({ method, url: path, headers, socket }, response, body) => {
    const fault = method === 'GET' ? undefined : faults.shift();
    if (fault === 'request') return socket.destroy();
    // Its 429 has no Retry-After.
    if (typeof fault === 'number') return response.writeHead(fault).end(JSON.stringify({ http: fault, error: 'no' }));
    const reply = await fetch(server + path, { method, headers, body: method === 'GET' ? undefined : body });
    const bytes = Buffer.from(await reply.arrayBuffer());
    return fault === 'reply' ? socket.destroy() : response.writeHead(reply.status).end(bytes);
  });
  const held = async () =>
    ((await (await fetch(`${server}/team/json?poll=1`)).text()).match(/[^\n]+/g) ?? []).map((line) => JSON.parse(line));
  const download = async ({ name, url }) => ({ name, bytes: Buffer.from(await (await fetch(url)).arrayBuffer()) });
  return {
    room: { provider: 'ntfy', url: `${url}/team` },
    held,
    messages: async () => (await held()).filter(({ attachment }) => !attachment).map(({ message }) => message),
    files: async () => Promise.all((await held()).flatMap(({ attachment }) => attachment ?? []).map(download)),
    loseNextReply: () => faults.push('reply'),
    loseNextRequest: () => faults.push('request'),
    refuseNext: () => faults.push(403),
    limitNext: () => faults.push(429),
    settles: true,
    confirmed: 'read_back',
    splits: true,
  };
}

export const standIns = [{ name: 'ntfy', needs: ['ntfy'], start: () => startTopic() }];
