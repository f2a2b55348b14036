import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cannotListen } from './problems.js';
import { type Answer, route, type Site } from './routes.js';

export interface Listener {
  origin: string;
  close(): Promise<void>;
  /** Called as soon as `close` is, without waiting for the sockets. */
  onClose(release: () => void): void;
}

const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy':
    "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'Cache-Control': 'private, no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  // Under `no-referrer` a browser posts `Origin: null`, and nobody could sign in.
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'X-Robots-Tag': 'noindex',
};

/** It names no cause, because anyone can ask. */
const UNAVAILABLE: Answer = {
  status: 503,
  body: 'The wiki cannot read its settings or its pages. Its owner can see why by starting it again.',
};

const WILDCARDS = new Set(['0.0.0.0', '::']);

/** The wiki over HTTP. `wiki serve` and the check after a publish both use this, so the one proves the other. */
export async function listen(currentSite: () => Promise<Site>, host: string, port: number): Promise<Listener> {
  const server = createServer(async (request, response) => {
    const { status, body, headers } = await currentSite()
      .then((site) => route(site, request))
      .catch(() => UNAVAILABLE);
    response.writeHead(status, { ...HEADERS, ...headers, 'Content-Length': Buffer.byteLength(body) }).end(body);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw cannotListen(host, port, error);
  }
  const bound = server.address() as AddressInfo;
  const reachable = WILDCARDS.has(bound.address) ? '127.0.0.1' : bound.address;
  return {
    origin: `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${bound.port}`,
    onClose: (release) => void server.once('closing', release),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
        server.emit('closing');
      }),
  };
}
