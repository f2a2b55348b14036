import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { detourFor } from '../../src/system/proxy.js';
import { filesUnder, scratchHome } from '../support/home.js';
import { needs } from '../support/programs.js';
import { certificateFor, freePort, listen } from '../support/services.js';

/** A proxy that asks for a password, and alone knows where `*.invalid` is. `asked` holds what it was asked for. */
async function setUp(url, { refusal = 0, hangsUp = false, scheme = 'http' } = {}) {
  const { key, cert, certFile } = certificateFor('DNS:rooms.invalid,IP:127.0.0.1');
  const password = `${randomBytes(5).toString('hex')}@/`;
  const refusalOf = ({ headers }) =>
    headers['proxy-authorization'] === `Basic ${btoa(`me:${password}`)}` ? refusal : 407;
  const [asked, arrived] = [[], []];
  function receive(request, response) {
    arrived.push(request.headers);
    request.resume().on('end', () => (hangsUp ? request.socket.destroy() : response.end()));
  }
  const roomPort = await listen(createSecureServer({ key, cert }, receive));
  const proxy = (scheme === 'http' ? createServer() : createSecureServer({ key, cert }))
    .on('request', (request, response) => {
      asked.push(request.url);
      return refusalOf(request) ? response.writeHead(refusalOf(request)).end(password) : receive(request, response);
    })
    .on('connect', (request, socket) => {
      asked.push(request.url);
      if (refusal === 'silence') return;
      if (refusalOf(request)) return socket.end(`HTTP/1.1 ${refusalOf(request)} No\r\n\r\n${password}`);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(roomPort, '127.0.0.1').on('error', () => socket.destroy())).pipe(socket);
    });
  const address = `${scheme}://me:${encodeURIComponent(password)}@127.0.0.1:${await listen(proxy)}`;
  const room = { provider: 'webhook', url: url.replace('PORT', roomPort) };
  const { waybill, env, home } = scratchHome({ rooms: { ops: room }, send: { timeout_seconds: 2 } });
  async function send(variables) {
    Object.assign(env, { NODE_EXTRA_CA_CERTS: certFile }, variables);
    const receipt = await waybill('send', '--room', 'ops', '--text', 'a');
    expect(JSON.stringify([receipt, filesUnder(home)])).not.toContain(password.slice(0, 10));
    return receipt.status;
  }
  return { address, asked, arrived, send };
}

describe.skipIf(!needs('openssl'))('a proxy', () => {
  test.each([
    ['HTTPS_PROXY', 'http', 'https://rooms.invalid/hook', 'rooms.invalid:443'],
    ['all_proxy', 'https', 'https://rooms.invalid:8443/hook', 'rooms.invalid:8443'],
    ['http_proxy', 'http', 'http://rooms.invalid/hook?a=1', 'http://rooms.invalid/hook?a=1'],
    ['HTTP_PROXY', 'https', 'http://rooms.invalid/hook', 'http://rooms.invalid/hook'],
  ])('in %s, over %s, carries a message to %s', async (variable, scheme, url, target) => {
    const { address, asked, arrived, send } = await setUp(url, { scheme });
    expect([await send({ [variable]: address.replace('http://', '') }), asked]).toEqual(['done', [target]]);
    expect(arrived).toMatchObject([{ host: new URL(url).host }]);
    if (url.startsWith('https')) expect(arrived[0]).not.toHaveProperty('proxy-authorization');
  });

  test('is not used for loopback', async () => {
    const { address, asked, send } = await setUp('https://127.0.0.1:PORT/hook');
    expect([await send({ HTTPS_PROXY: address }), asked]).toEqual(['done', []]);
  });

  test.each(['https', 'http'])(
    'that is down, of another kind or refuses the password makes %s failed',
    async (scheme) => {
      const { address, arrived, send } = await setUp(`${scheme}://rooms.invalid/hook`);
      for (const ALL_PROXY of [
        address.replace(/\d+$/, await freePort()),
        address.replace('http', 'socks5'),
        address.replace('me:', 'you:'),
      ])
        expect(await send({ ALL_PROXY })).toBe('failed');
      expect([await send({ ALL_PROXY: address }), arrived.length]).toEqual(['done', 1]);
    },
  );

  test.each([
    ['cannot reach the room', 'rooms', { refusal: 502 }, 'failed', 0],
    ['never answers', 'rooms', { refusal: 'silence' }, 'failed', 0],
    ['leads to a server with another name', 'other', {}, 'failed', 0],
    ['loses the reply', 'rooms', { hangsUp: true }, 'unknown', 1],
  ])('that %s is told apart', async (_what, host, fault, status, count) => {
    const { address, arrived, send } = await setUp(`https://${host}.invalid/hook`, fault);
    expect([await send({ HTTPS_PROXY: address }), arrived.length]).toEqual([status, count]);
  });
});

test.each([
  ['a.invalid', 'chat.a.invalid', true],
  ['b.invalid, .A.invalid', 'a.invalid', true],
  ['*.a.invalid:80', 'chat.a.invalid', true],
  ['*', 'a.invalid', true],
  ['192.0.2.0/24', '192.0.2.7', true],
  ['[2001:db8::1]:80', '[2001:db8::1]', true],
  ['a.invalid,', 'data.invalid', false],
  ['a.invalid:8080', 'a.invalid', false],
  ['2.7, 192.0.2.0/99', '192.0.2.7', false],
])('NO_PROXY=%s exempts %s: %s', async (list, host, exempt) => {
  vi.stubEnv('no_proxy', list).stubEnv('http_proxy', 'proxy.invalid');
  onTestFinished(() => void vi.unstubAllEnvs());
  // For a plain address this only chooses the way, and connects to nothing.
  expect((await detourFor(new URL(`http://${host}/`), 'http_proxy', 1000)) === undefined).toBe(exempt);
});
