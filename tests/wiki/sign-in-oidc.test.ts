import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wikiRevoke, wikiServe } from '../../src/wiki/index.js';
import { filesUnder } from '../support/home.js';
import { ALEX, SETTINGS, team } from './team.js';
import { visitor } from './visitor.js';

// The provider warns, at every start, that it keeps its state in memory.
vi.spyOn(console, 'warn').mockImplementation(() => undefined);

const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
const ACCOUNTS = {
  minsu: { email: 'Minsu@Example.com', email_verified: true },
  unverified: { email: 'minsu@example.com', email_verified: false },
  silent: { email: 'minsu@example.com' },
  stranger: { email: '<b>x</b>@example.com', email_verified: true },
  nameless: {},
};

/** A wiki, and a real provider that signs in whichever account the test has chosen. */
async function withProvider({ configuration = {}, client = {}, oidc = {} } = {}) {
  const home = team();
  const { origin } = await home.serve();
  const state = { account: 'minsu', up: true };
  const server = createServer(async (request, response) => {
    if (!state.up) return void response.destroy();
    if (!request.url.startsWith('/interaction/')) return provider.callback()(request, response);
    if (!state.account) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: state.account, clientId: 'wiki' });
    grant.addOIDCScope('openid email');
    const result = { login: { accountId: state.account }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const credentials = { client_id: 'wiki', client_secret: randomUUID() };
  const provider = new Provider(issuer, {
    clients: [{ ...credentials, redirect_uris: [`${origin}/sign-in/callback`], ...client }],
    jwks: { keys: [KEY] },
    cookies: { keys: [randomUUID()] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'] },
    features: { devInteractions: { enabled: false } },
    ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...ACCOUNTS[sub] }) }),
    ...configuration,
  });
  const settings = { ...SETTINGS, wiki: { oidc: { issuer, ...credentials, ...oidc } } };
  home.configure(settings);
  const address = `${origin}/account?from=chat`;
  const browser = visitor();
  const enter = () => browser.go(address, { provider: 'usual' });
  /** Goes to the provider, and stops at the address that it sends the browser back to. */
  async function fetchCode() {
    let url = (await browser.send(address, { form: { provider: 'usual' } })).headers.refresh.slice('0; url='.length);
    while (!url.startsWith(origin)) url = new URL((await browser.send(url)).headers.location, url).href;
    return url;
  }
  const log = () => readFileSync(join(home.home, 'logs/wiki.log'), 'utf8');
  return { ...home, origin, address, browser, enter, fetchCode, state, settings, log };
}

test.each([
  ['the address in its user info', {}],
  ['the address in its ID token', { configuration: { conformIdTokenClaims: false } }],
  ['Basic authentication only', { configuration: { clientAuthMethods: ['client_secret_basic'] } }],
  ['no client secret', { client: { token_endpoint_auth_method: 'none' }, oidc: { client_secret: undefined } }],
])('a provider with %s signs a reader in, at the address they asked for', async (_, variant) => {
  const { browser, enter, address, origin } = await withProvider(variant);
  const signedOut = await browser.send(address);
  expect(signedOut.body).toContain('Sign in with 127.0.0.1');
  expect(await browser.send(origin)).toEqual(signedOut);
  expect(await enter()).toMatchObject({ status: 200, url: address, body: expect.stringContaining('김민수') });
  expect([...browser.jar.keys()].filter((name) => name.startsWith('waybill'))).toEqual(['waybill_session']);
});

test.each([
  ['unverified', 'has not verified this address'],
  ['silent', 'has not verified this address'],
  ['stranger', '&lt;b&gt;x&lt;/b&gt;@example.com'],
  ['nameless', 'gave no e-mail address'],
  [undefined, 'was cancelled'],
])('the account %s is refused with the reason', async (account, reason) => {
  const { browser, enter, address, state } = await withProvider();
  state.account = account;
  expect(await enter()).toMatchObject({ status: 403, body: expect.stringContaining(reason) });
  expect((await browser.send(address)).status).toBe(401);
});

test('a code is of no use in another browser, with another attempt, or twice', async () => {
  const { browser, fetchCode, log } = await withProvider();
  const [first, second, third] = [new URL(await fetchCode()), new URL(await fetchCode()), await fetchCode()];
  expect((await visitor().send(first)).body).toContain('another browser');
  first.searchParams.set('state', second.searchParams.get('state'));
  expect((await browser.send(first)).status).toBe(502);
  expect(log()).toContain('invalid_grant');
  expect(log()).not.toContain(first.searchParams.get('code'));

  const headers = { cookie: [...browser.jar.values()].map(({ pair }) => pair).join('; ') };
  expect((await browser.send(third)).status).toBe(303);
  expect((await visitor().send(third, { headers })).status).toBe(502);
});

test('an ID token made for another nonce is refused', async () => {
  const { browser, address, log } = await withProvider();
  const { refresh } = (await browser.send(address, { form: { provider: 'usual' } })).headers;
  const reply = await browser.go(refresh.slice('0; url='.length).replace(/nonce=\w+/, 'nonce=other'));
  expect([reply.status, log()]).toEqual([502, expect.stringContaining('nonce')]);
});

test('revoking ends the sign-in at once, and says that only leaving people keeps them out', async () => {
  const { browser, enter, address, options, configure, settings } = await withProvider();
  await enter();
  const { status, next } = await wikiRevoke({ ...options, name: '민수' });
  expect([status, next]).toEqual(['done', expect.stringContaining('take them out of people')]);
  expect((await browser.send(address)).status).toBe(401);
  expect((await enter()).status).toBe(200);
  configure({ ...settings, people: [ALEX] });
  expect((await enter()).status).toBe(403);
});

test('invites work while the provider is down, and it is used again when it is back', async () => {
  const { enter, state, invite, log } = await withProvider();
  state.up = false;
  expect(await enter()).toMatchObject({ status: 502, body: expect.stringContaining('use an invite link') });
  expect(log()).toContain('discovery failed');
  expect((await visitor().go(await invite('민수'), {})).status).toBe(200);
  state.up = true;
  expect((await enter()).status).toBe(200);
});

test('a wrong client secret is named in the log, without its value', async () => {
  const client_secret = randomUUID();
  const { enter, log } = await withProvider({ oidc: { client_secret } });
  expect((await enter()).status).toBe(502);
  expect(log()).toContain('invalid_client');
  expect(log()).not.toContain(client_secret);
});

test('visitors who never sign in leave nothing in the home', async () => {
  const { address, origin, home } = await withProvider();
  const before = filesUnder(home);
  for (let round = 0; round < 20; round++) {
    await visitor().send(address, { form: { provider: 'usual' } });
    await visitor().go(`${origin}/d/${round}`);
    await visitor().go(`${origin}/invite/${round}`, {});
  }
  const { 'wiki.db-shm': _index, ...stored } = before;
  expect(filesUnder(home)).toEqual({ ...stored, 'wiki.db-shm': expect.any(String) });
});

test('an http issuer is refused unless it is on this machine', async () => {
  const { options } = team({ wiki: { oidc: { issuer: 'http://login.invalid', client_id: 'wiki' } } });
  expect(await wikiServe({ ...options, port: 0 })).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('wiki.oidc.issuer must be an https address'),
  });
});

test('a provider can be set up one key at a time, and is off until it is whole', async () => {
  const { waybill, serve, options } = team();
  const { origin } = await serve();
  const offered = async () => (await visitor().send(origin)).body.includes('Sign in with');
  expect((await waybill('config', 'set', 'wiki.oidc.issuer', 'https://login.invalid')).status).toBe('done');
  expect(await offered()).toBe(false);
  const { warnings } = await wikiServe({ ...options, port: 0, signal: AbortSignal.abort() });
  expect(warnings).toContainEqual(expect.stringContaining('wiki.oidc.client_id'));
  expect((await waybill('config', 'set', 'wiki.oidc.client_id', 'wiki')).status).toBe('done');
  expect(await offered()).toBe(true);
});
