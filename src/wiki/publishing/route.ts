import type { IncomingMessage } from 'node:http';
import { keyedDigest, type Run } from '../../core/index.js';
import { prefixOf } from '../address.js';
import type { Log } from '../log.js';
import type { Answer, Site } from '../routes.js';
import { refusalOf } from './problems.js';
import { LIMITS, PROTOCOL, PROTOCOL_HEADER, PUBLISH_PATH, type Refusal, type Reply } from './protocol.js';
import { type Publisher, publisherWith, takesPublishes } from './publishers.js';
import { inThread } from './thread.js';

/** Gives undefined for a request that is not a publisher's, or while nobody has a token. It has then read nothing. */
export type PublishingRoute = (request: IncomingMessage) => Promise<Answer | undefined>;

export function publishingRoute(server: Run, currentSite: () => Promise<Site>, log: Log): PublishingRoute {
  const { home, env, cwd, settingsNamed, settingsFile } = server;
  const place = { home, env: { ...env }, cwd, config: settingsNamed ? settingsFile : undefined };
  // One request of a token at a time. That bounds memory, and a repeat cannot overtake the request that it repeats.
  const queues = new Map<string, Promise<unknown>>();

  async function carryOut(
    request: IncomingMessage,
    site: Site,
    token: string,
    { name, tag }: Publisher,
  ): Promise<Answer> {
    const body = await bodyOf(request);
    if (!publisherWith(site.store, token)) return answer(401);
    // From here on the silence is the server's own.
    request.socket.setTimeout(0);
    const wiki = keyedDigest(server, 'wiki').slice(0, 16);
    const result = await inThread({ place, token, tag, body });
    if ('refusal' in result) return refusing(result.refusal);
    return answer(200, { publisher: { name, tag }, url: site.url.href, wiki, ...result } satisfies Reply);
  }

  return async (request) => {
    const { method, url = '', headers } = request;
    if (method !== 'POST' || !url.endsWith(PUBLISH_PATH)) return undefined;
    const site = await currentSite();
    // A proxy may or may not have taken the prefix off.
    if (!['', prefixOf(site.url)].includes(url.slice(0, -PUBLISH_PATH.length))) return undefined;
    if (!takesPublishes(site.store)) return undefined;

    const token = /^Bearer (\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    const publisher = publisherWith(site.store, token);
    if (!publisher) return answer(401);
    if (headers[PROTOCOL_HEADER] !== String(PROTOCOL)) return answer(400);
    if (headers['content-length'] === undefined) return answer(411);
    if (Number(headers['content-length']) > LIMITS.requestBytes) return answer(413);

    const queue = `${publisher.name} ${publisher.issued_at}`;
    const turn = (queues.get(queue) ?? Promise.resolve())
      .then(() => carryOut(request, site, token, publisher))
      .catch((error) => refusing(refusalOf(error, log)));
    queues.set(
      queue,
      turn.then(() => undefined),
    );
    return turn;
  };
}

function answer(status: number, body: object = {}): Answer {
  const headers = { 'Content-Type': 'application/json', [PROTOCOL_HEADER]: String(PROTOCOL), Connection: 'close' };
  return { status, body: JSON.stringify(body), headers };
}

function refusing(refusal: Refusal): Answer {
  return answer(refusal.status === 'failed' ? 400 : 503, refusal);
}

/** In memory of its own, which can be handed to a thread. Node ends a body at its stated length, or fails. */
async function bodyOf(request: IncomingMessage): Promise<Uint8Array<ArrayBuffer>> {
  const body = new Uint8Array(Number(request.headers['content-length']));
  let filled = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    body.set(chunk, filled);
    filled += chunk.length;
  }
  return body;
}
