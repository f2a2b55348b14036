import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wikiServe } from '../../src/wiki/index.js';
import { scratchDir } from '../support/home.js';
import { needs } from '../support/programs.js';
import { SETTINGS, team } from './team.js';
import { visitor } from './visitor.js';

const OPENSSL = needs('openssl');

function certificate() {
  const cwd = scratchDir();
  const args = 'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -days 1 -subj /CN=wiki -addext';
  execFileSync(OPENSSL, [...args.split(' '), 'subjectAltName=IP:127.0.0.1'], { cwd, stdio: 'ignore' });
  return { key: readFileSync(join(cwd, 'key')), cert: readFileSync(join(cwd, 'cert')) };
}

async function tlsProxy(upstream, strip) {
  const tls = certificate();
  const server = createServer(tls, (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forward = request(upstream + url.slice(strip.length), { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forward);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `https://127.0.0.1:${(server.address() as AddressInfo).port}`, ca: tls.cert };
}

test.skipIf(!OPENSSL).each([
  ['at the root', '', ''],
  ['under a prefix that it keeps', '/team/wiki', ''],
  ['under a prefix that it strips', '/team/wiki', '/team/wiki'],
])('behind a proxy with TLS %s, a reader signs in, comes back, reads and signs out', async (_, prefix, strip) => {
  const { serve, configure, write, publish, invite } = team();
  const { origin, ca } = await tlsProxy((await serve()).origin, strip);
  configure({ ...SETTINGS, wiki: { url: `${origin}${prefix}/` } });
  write({ 'plan.md': '# Plan\n\nShip it' });
  const { url } = (await publish('plan.md', { viewers: '민수' })).items[0];
  const { go, send } = visitor({ ca });
  expect((await go(url)).status).toBe(401);

  const link = await invite('민수');
  for (const other of ['https://other.example', 'null']) {
    expect((await send(link, { form: {}, headers: { origin: other } })).status).toBe(403);
  }
  const { headers } = await send(link, { form: {} });
  expect(origin + headers.location).toBe(url);
  expect(headers['set-cookie'][0]).toMatch(new RegExp(`; Path=${prefix || '/'};.*; HttpOnly; SameSite=Lax; Secure$`));
  const { body } = await go(url);
  expect(body).toContain('Ship it');
  expect((await send(origin + /rel="stylesheet" href="([^"]+)"/.exec(body)[1])).status).toBe(200);
  expect((await go(`${origin}${prefix}/account`, { action: 'add-browser' })).body).toContain(
    `${origin}${prefix}/invite/`,
  );
  expect(await go(`${origin}${prefix}/sign-out`, {})).toMatchObject({ status: 401, url: `${origin}${prefix}/` });
});

test('with TLS, a form from the same host over plain HTTP is refused', async () => {
  const { origin } = await team({ wiki: { url: 'https://wiki.example' } }).serve();
  const post = (from) =>
    visitor().send(`${origin}/sign-out`, { form: {}, headers: { host: 'wiki.example', origin: from } });
  expect([(await post('http://wiki.example')).status, (await post('https://wiki.example')).status]).toEqual([403, 303]);
});

test('plain HTTP beyond this machine gets a warning', async () => {
  const warningsOf = async (settings, host = undefined) =>
    (await wikiServe({ ...team(settings).options, host, port: 0, signal: AbortSignal.abort() })).warnings;
  expect(await warningsOf({})).toEqual([]);
  expect(await warningsOf({}, '0.0.0.0')).toEqual([expect.stringContaining('plain HTTP')]);
  expect(await warningsOf({ wiki: { url: 'http://wiki.example' } })).toEqual([expect.stringContaining('not https')]);
});

test('an oversized form is refused, and the server goes on', async () => {
  const { origin } = await team().serve();
  expect((await visitor().send(origin, { form: { invite: 'a'.repeat(20_000) } })).status).toBe(413);
  expect((await visitor().send(origin)).status).toBe(401);
});

test('a fault goes to the log once, and neither its cause to the visitor nor a token to the log', async () => {
  const { serve, invite, configure, home } = team();
  await serve();
  const link = await invite('민수');
  configure('peeple: []');
  for (const { status, body } of [await visitor().send(link), await visitor().send(link)]) {
    expect([status, body.includes('peeple')]).toEqual([503, false]);
  }
  const log = readFileSync(join(home, 'logs/wiki.log'), 'utf8');
  expect(log.trim().split('\n')).toEqual([expect.stringContaining('unknown key peeple')]);
  expect(log).not.toContain(link.split('/').at(-1));
});

test('SIGTERM ends the server with exit 0, even with a request half sent', async () => {
  const { child, output, ended } = team().launch(['wiki', 'serve', '--port', '0', '--json']);
  await vi.waitFor(() => expect(output.stdout).toContain('"done"'), { timeout: 10_000 });
  const socket = connect(Number(new URL(JSON.parse(output.stdout).items[0].url).port), '127.0.0.1');
  await once(socket, 'connect');
  socket.on('error', () => undefined).write('POST / HTTP/1.1\r\nHost: wiki\r\nContent-Length: 9\r\n\r\na');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});
