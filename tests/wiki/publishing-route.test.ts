import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request as open } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digest, MIB } from '../../src/core/index.js';
import { contentDigest } from '../../src/markdown/index.js';
import { verifyDoc } from '../../src/publish/index.js';
import { request } from '../../src/system/index.js';
import { wikiToken } from '../../src/wiki/index.js';
import { WIKI_FORMAT } from '../../src/wiki/store/format.js';
import { wikiStoreIn } from '../publish/targets/wiki.js';
import { PICTURE } from './handbook.js';
import { twoHomes } from './publishing-homes.js';
import { JIWOO, MINSU, team } from './team.js';

const headersOf = (token) => ({ authorization: `Bearer ${token}`, 'waybill-protocol': '1' });
const framed = (calls, files = []) =>
  `${JSON.stringify({ calls, files: files.map((file) => Buffer.byteLength(file)) })}\n${files.join('')}`;

async function post(url, headers, body) {
  const reply = await request({ url: new URL(url), method: 'POST', headers, body, timeoutMs: 60_000 });
  const { date: _date, ...rest } = reply.headers;
  return { status: reply.status, headers: rest, body: reply.body.toString() };
}

function writing(id, fields = {}) {
  const content = { title: 'Title', markdown: 'Text\n', keys: [], links: [], attachments: [], ...fields };
  return { step: 'write', page: { id, digest: contentDigest(content), grade: 'g', viewers: [MINSU.email] }, content };
}

async function served() {
  const homes = await twoHomes();
  const route = `${homes.origin}/api/publish`;
  const send = (calls, files = []) => post(route, headersOf(homes.token), framed(calls, files));
  return { ...homes, route, send, text: wikiStoreIn(homes.server.home).text };
}

function inStore(home, work) {
  const store = new DatabaseSync(join(home, 'wiki.db'));
  const result = work(store);
  store.close();
  return result;
}

test('while no token is in force, the route answers as any unknown address does', async () => {
  const server = team();
  const { origin } = await server.serve();
  async function expectClosed(token) {
    const [route, other] = await Promise.all(
      ['/api/publish', '/api/other'].map((path) => post(origin + path, headersOf(token), framed([]))),
    );
    expect([route.status, route]).toEqual([401, other]);
  }
  await expectClosed('none');
  const [{ token }] = (await wikiToken({ ...server.options, name: 'laptop' })).items;
  expect((await post(`${origin}/api/publish`, headersOf(token), framed([]))).status).toBe(200);
  await wikiToken({ ...server.options, name: 'laptop', revoke: true });
  await expectClosed(token);
});

test('a wrong token, another protocol and too large a body are refused before any of the body is sent', async () => {
  const { route, token } = await served();
  async function statusOf(headers) {
    const outgoing = open(route, { method: 'POST', headers: { 'content-length': 100, ...headers } });
    outgoing.on('error', () => undefined).flushHeaders();
    const [reply] = await once(outgoing, 'response');
    outgoing.destroy();
    return [reply.statusCode, reply.headers['waybill-protocol']];
  }
  expect(await statusOf(headersOf('wrong'))).toEqual([401, '1']);
  expect(await statusOf({ ...headersOf(token), 'waybill-protocol': '2' })).toEqual([400, '1']);
  expect(await statusOf({ ...headersOf(token), 'content-length': 64 * MIB + 1 })).toEqual([413, '1']);
});

test('a token that is revoked while its body is on the way writes nothing', async () => {
  const { route, token, server, issue, text } = await served();
  await issue('other');
  const body = framed([writing('a')]);
  const headers = { ...headersOf(token), 'content-length': body.length, expect: '100-continue' };
  const outgoing = open(route, { method: 'POST', headers });
  await once(outgoing, 'continue');
  await wikiToken({ ...server.options, name: 'laptop', revoke: true });
  const [reply] = await once(outgoing.end(body), 'response');
  expect([reply.resume().statusCode, text()]).toEqual([401, '']);
});

test("a reader's sign-in is no token, and a token is no sign-in or invite", async () => {
  const { route, origin, token, server } = await served();
  const cookie = (await post(await server.invite('me'), {}, '')).headers['set-cookie'][0].split(';')[0];
  const [name, session] = cookie.split('=');
  const get = async (headers) => (await request({ url: new URL(origin), headers, timeoutMs: 60_000 })).status;
  expect([await get({ cookie }), await get({ cookie: `${name}=${token}` }), await get(headersOf(token))]).toEqual([
    200, 401, 401,
  ]);
  expect((await post(route, { ...headersOf(session), cookie }, framed([]))).status).toBe(401);
  expect((await post(`${origin}/invite/${token}`, {}, '')).status).toBe(410);
});

test("a publisher who knows the id, keys and image of the server's own page still cannot touch it", async () => {
  const { server, send } = await served();
  server.write({ 'a.md': '![[b]] ![](p.svg)', 'b.md': 'own text', 'p.svg': PICTURE });
  const [a, b] = (await server.publish(['a.md', 'b.md'], { viewers: '민수' })).items;
  const keys = inStore(server.home, (store) => store.prepare('select key from page_keys').all()).map(({ key }) => key);
  const { page } = writing(a.id);
  const twin = writing(b.id, { markdown: 'their text', keys });
  const answersTo = async (...calls) => JSON.parse((await send(calls)).body).answers;

  expect(await answersTo({ step: 'inspect', page })).toMatchObject([{ result: { content: 'missing', extra: [] } }]);
  expect(await answersTo(writing('c', { attachments: [{ reference: 'p', digest: digest(PICTURE) }] }))).toMatchObject([
    { refusal: { message: expect.stringContaining('did not come with its page') } },
  ]);
  await answersTo(
    twin,
    ...['narrow', 'grant', 'remove'].map((step) => ({ step, page: { ...page, viewers: [JIWOO.email] } })),
  );
  await answersTo({ step: 'grant', page: twin.page });
  const minsu = await server.signIn('민수');
  expect((await minsu(`${new URL(a.url).origin}/search?q=their`)).body).toContain(`${b.id}-`);
  expect([(await minsu(a.url)).body, (await verifyDoc(server.options)).status]).toEqual([
    expect.stringContaining('own text'),
    'done',
  ]);
});

test('what is not as the protocol has it is refused, and nothing is stored', async () => {
  const { send, route, token, text } = await served();
  const good = writing('a');
  const link = { reference: 'b', keys: ['0'.repeat(24)] };
  const cases = [
    [[writing('a-0123abcd')], [], 'page.id'],
    [[writing('a', { keys: ['0123abcd:key'] })], [], 'keys'],
    [[writing('a', { markdown: 'a\0b' })], [], 'markdown'],
    [Array(201).fill(good), [], 'calls'],
    [[good], ['<script>'], 'not an image'],
    [[{ ...good, content: { ...good.content, markdown: 'Other' } }], [], 'digest'],
    [[{ ...good, page: { ...good.page, viewers: ['nobody@example.com'] } }], [], 'does not know'],
    [[writing('a', { markdown: `Use ${token}` })], [], 'own screen refused'],
    [[writing('a', { links: [link, link] })], [], 'twice'],
    [[writing('a', { markdown: 'a'.repeat(8 * MIB + 1) })], [], 'more than 8 MiB'],
  ];
  for (const [calls, files, why] of cases) expect((await send(calls, files)).body).toContain(why);

  const bodies = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.jsonValue().map((value) => framed([{ ...good, page: value }])),
    fc.string({ minLength: 1 }).map((rest) => framed([good]) + rest),
  );
  const isRefused = async (body) => (await post(route, headersOf(token), body)).status === 400;
  await fc.assert(fc.asyncProperty(bodies, isRefused), { seed: 11, numRuns: 60 });
  expect(text()).toBe('');
  await send([good]);
  expect(text()).toBe('Text\n');
});

test('two machines with one token never leave the viewers of one on the text of the other', async () => {
  const { send, server } = await served();
  const mine = writing('a');
  const other = writing('a', { markdown: 'For Jiwoo' });
  const theirs = { ...other, page: { ...other.page, viewers: [JIWOO.email] } };
  const grant = { step: 'grant', page: mine.page };
  for (const call of [mine, grant, theirs, grant]) await send([call]);
  expect(wikiStoreIn(server.home).readers()).toEqual([]);
});

test('a wiki of format 1 opens with its pages and sign-ins, and doctor and dry runs leave it as it is', async () => {
  expect(digest(WIKI_FORMAT.migrations[0])).toBe('0d0fada0e58681a915e704cb9d8c6dfde0e5e0f368e697a496141c4284e89e00');
  const wiki = team();
  const first = await wiki.serve();
  wiki.write({ 'a.md': '예산안 20℃ ![](p.svg)', 'p.svg': PICTURE });
  const [{ id }] = (await wiki.publish('a.md', { viewers: '민수' })).items;
  const minsu = await wiki.signIn('민수');
  first.stop();
  inStore(wiki.home, (store) =>
    store.exec(
      `drop table publishers; pragma user_version = 1; insert or replace into page_grams (rowid, grams) values (1, '예 산 예산')`,
    ),
  );
  const bytes = () => digest(readFileSync(join(wiki.home, 'wiki.db')));
  const format = () => inStore(wiki.home, (store) => store.prepare('pragma user_version').get().user_version);
  const before = bytes();

  expect((await wiki.waybill('doctor')).items.find(({ check }) => check === 'wiki store').status).toBe('done');
  expect((await wiki.publish('a.md', { dryRun: true })).status).toBe('unchanged');
  expect((await wiki.waybill('wiki', 'tokens')).items).toEqual([]);
  expect([bytes(), format()]).toEqual([before, 1]);

  const { origin } = await wiki.serve();
  expect([format(), (await minsu(`${origin}/search?q=예산+℃`)).body]).toEqual([3, expect.stringContaining(id)]);
  expect((await verifyDoc(wiki.options)).status).toBe('done');
});

test('a page with too many elements is refused, and the one beside it is stored', async () => {
  const { send, text } = await served();
  const { body } = await send([
    writing('a', { markdown: '-\n'.repeat(600_000) }),
    writing('b', { markdown: 'Kept\n' }),
  ]);
  expect(JSON.parse(body).answers).toMatchObject([
    { refusal: { status: 'failed', message: expect.stringContaining('a million') } },
    { result: null },
  ]);
  expect(text()).toContain('Kept');
});
