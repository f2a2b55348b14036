import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { publishRemove, verifyDoc } from '../../src/publish/index.js';
import { wikiToken } from '../../src/wiki/index.js';
import { wikiStoreIn } from '../publish/targets/wiki.js';
import { filesButVerdicts } from '../support/home.js';
import { proxied } from '../support/proxy.js';
import { fakeToken } from '../support/secrets.js';
import { PICTURE } from './handbook.js';
import { publisherTo, SERVER_SETTINGS, twoHomes } from './publishing-homes.js';
import { ALEX, browser, JIWOO, MINSU, team } from './team.js';

function countIn(home, table) {
  const store = new DatabaseSync(join(home, 'wiki.db'));
  const { found } = store.prepare(`select count(*) as found from ${table}`).get();
  store.close();
  return found;
}

test('with the built command, a laptop publishes pages that link, embed and show images to their viewers alone', async () => {
  const server = team(SERVER_SETTINGS);
  const { output } = server.launch(['wiki', 'serve', '--port', '0', '--json']);
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('serving at');
  const [{ token, url }] = (await server.waybill('wiki', 'token', 'laptop')).items;
  const laptop = publisherTo(url, token);
  laptop.write({
    'a.md': '# 계획\n\n[[b]]\n\n![[b]]\n\n![](p.svg)',
    'b.md': '# 예산\n\n예산안을 봅니다',
    'p.svg': PICTURE,
  });

  const first = await laptop.waybill('publish', 'doc', 'a.md', 'b.md', '--viewers', '민수');
  const [a, b] = first.items;
  expect([first.status, a.confirmed]).toEqual(['done', 'read_back']);
  expect(first.next).toContain(`On the server of team: waybill wiki invite ${MINSU.email}`);
  const [minsu, jiwoo, author] = await Promise.all(['민수', '박지우', 'Owner'].map(server.signIn));
  const { body } = await minsu(a.url);
  expect(body).toContain(`href="${new URL(b.url).pathname}"`);
  expect(body).toContain('예산안을 봅니다');
  const image = url + /<img src="([^"]+)"/.exec(body)[1];
  const statuses = (read) => Promise.all([a.url, image].map(async (address) => (await read(address)).status));
  expect(await Promise.all([minsu, author, jiwoo, browser()].map(statuses))).toEqual(
    [200, 200, 404, 401].map((status) => [status, status]),
  );
  expect((await minsu(`${url}/search?q=예산안`)).body).toContain(new URL(b.url).pathname);

  const before = filesButVerdicts(server.home)['wiki.db-wal'];
  const rerun = await laptop.waybill('publish', 'doc', 'a.md', 'b.md');
  expect([rerun.status, rerun.next]).toEqual(['unchanged', expect.not.stringContaining('invite')]);
  expect((await laptop.waybill('verify', 'doc', a.url)).status).toBe('done');
  expect(filesButVerdicts(server.home)['wiki.db-wal'] === before).toBe(true);
  const checks = (await laptop.waybill('doctor')).items;
  expect(checks.find(({ target }) => target === 'publish.targets.team').summary).toContain('named laptop');

  laptop.env.WIKI_TOKEN = '';
  expect((await laptop.waybill('publish', 'list')).items.map((item) => item.url)).toEqual([a.url, b.url]);
  laptop.env.WIKI_TOKEN = token;
  expect((await laptop.waybill('publish', 'remove', 'a.md')).status).toBe('done');
  expect(await statuses(minsu)).toEqual([404, 404]);
  for (const { home } of [server, laptop])
    expect(Object.values(filesButVerdicts(home)).filter((text) => text.includes(token))).toEqual([]);
});

test('a new viewer is not shown earlier versions', async () => {
  const { server, laptop } = await twoHomes();
  laptop.write({ 'a.md': 'first' });
  const [{ url }] = (await laptop.publish('a.md', { viewers: '민수' })).items;
  laptop.write({ 'a.md': 'second' });
  await laptop.publish('a.md', { viewers: '민수,박지우' });
  const [minsu, jiwoo] = await Promise.all(['민수', '박지우'].map(server.signIn));
  const replies = [await minsu(`${url}/v/1`), await jiwoo(`${url}/v/1`), await jiwoo(url)];
  expect(replies.map(({ status }) => status)).toEqual([200, 404, 200]);
});

test('a viewer whom the server does not know, or a page past a limit, stops the run before anything is written', async () => {
  const { server, laptop } = await twoHomes({ ...SERVER_SETTINGS, people: [MINSU] });
  const front = (viewer) => `---\nviewers: [${viewer}]\n---\nText`;
  laptop.write({
    'a.md': front('민수'),
    'b.md': front('박지우'),
    'c.md': `${front('민수')}\n# ${'long '.repeat(500)}`,
  });
  expect(await laptop.publish(['a.md', 'b.md'])).toMatchObject({
    status: 'invalid',
    next: expect.stringMatching(new RegExp(`On the server: waybill people add .*박지우.* ${JIWOO.email}`)),
  });
  expect(await laptop.publish(['a.md', 'c.md'])).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('more than 2000 characters in its title'),
  });
  expect(countIn(server.home, 'pages')).toBe(0);

  await laptop.publish('a.md');
  server.configure({ ...SERVER_SETTINGS, people: [] });
  expect((await verifyDoc(laptop.options)).items.at(-1)).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(`does not know ${MINSU.email}`),
  });
});

test('a revoked token is refused at the next request, and a new one of that name keeps the pages', async () => {
  const { server, laptop, issue, token } = await twoHomes();
  laptop.write({ 'a.md': 'first' });
  const [{ url }] = (await laptop.publish('a.md', { viewers: 'leads' })).items;
  const publishWith = async (held) => {
    laptop.env.WIKI_TOKEN = held;
    return (await laptop.publish('a.md', { viewers: '민수' })).items[0];
  };
  await wikiToken({ ...server.options, name: 'Laptop', revoke: true });
  expect(await publishWith(token)).toMatchObject({ status: 'failed', next: expect.stringContaining('wiki token') });
  expect(await publishWith(await issue('other'))).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('the token named laptop'),
  });
  const second = await issue('laptop');
  expect(await issue('laptop')).toBeUndefined();
  const third = await issue('laptop', { replace: true });
  for (const ended of [token, second]) expect((await publishWith(ended)).message).toContain('does not take this token');
  expect(await publishWith(third)).toMatchObject({ status: 'done', url, dropped: [ALEX.email] });
  expect(countIn(server.home, 'versions')).toBe(1);
});

test('a token waits for a person whatever the lists say, and a publisher can be taken down whole', async () => {
  const auto = { pre_authorized: ['wiki_token', 'wiki_revoke'] };
  const { server, laptop } = await twoHomes({ ...SERVER_SETTINGS, auto });
  for (const home of [server, laptop]) {
    home.write({ 'a.md': home === server ? 'own' : 'theirs' });
    await home.publish('a.md', { viewers: '민수' });
  }
  const statusOf = async (...args) => (await server.waybill('wiki', 'token', ...args)).status;
  const [waiting] = (await server.waybill('wiki', 'token', 'ci', '--auto')).items;
  expect([waiting.status, await statusOf('ci', '--dry-run')]).toEqual(['needs_approval', 'planned']);
  expect([await statusOf('a b'), await statusOf('ci', '--revoke')]).toEqual(['invalid', 'invalid']);
  expect(await statusOf('laptop', '--revoke', '--take-down', '--auto')).toBe('needs_approval');
  expect([await statusOf('laptop', '--revoke', '--auto'), await statusOf('laptop', '--revoke')]).toEqual([
    'done',
    'unchanged',
  ]);
  expect((await server.waybill('wiki', 'tokens')).items).toMatchObject([
    { target: 'laptop', summary: 'revoked, 1 page' },
  ]);
  expect([await statusOf('laptop', '--revoke', '--take-down'), wikiStoreIn(server.home).text()]).toEqual([
    'done',
    'own\n',
  ]);
  expect((await server.atTerminal('approve', waiting.approval, '--run')).stdout).toMatch(/waybill_[\da-f]{48}/);
});

test('publishers of one document, and the server itself, each keep their own page and links', async () => {
  const { server, laptop, origin, issue } = await twoHomes();
  const homes = { server, laptop, other: publisherTo(origin, await issue('other')) };
  const urls = {};
  for (const [name, home] of Object.entries(homes)) {
    home.write({ 'a.md': '![[b]]', 'b.md': `text of ${name}` });
    await home.publish('b.md', { viewers: '민수', id: 'b' });
    urls[name] = (await home.publish('a.md', { viewers: '민수', id: 'a' })).items[0].url;
  }
  const minsu = await server.signIn('민수');
  for (const [name, url] of Object.entries(urls)) expect((await minsu(url)).body).toContain(`text of ${name}`);
  await homes.other.publish('a.md', { viewers: '박지우', id: 'a' });
  await publishRemove({ ...homes.other.options, documents: ['a', 'b'] });
  for (const { options } of [server, laptop]) expect((await verifyDoc(options)).status).toBe('done');
});

test('whichever reply is lost, there is one page and one version of each text', async () => {
  const { server, origin, token } = await twoHomes();
  const proxy = await proxied(origin, async (number, forward) => {
    const reply = await forward();
    return number % 2 === 0 && reply;
  });
  const laptop = publisherTo(proxy.url, token);
  for (const [text, viewers] of Object.entries({ first: 'leads', second: '민수,박지우' })) {
    laptop.write({ 'a.md': text });
    expect((await laptop.publish('a.md', { viewers })).status).toBe('done');
  }
  expect([countIn(server.home, 'pages'), countIn(server.home, 'versions')]).toEqual([1, 2]);
});

test('many pages travel together, with their shared image once', async () => {
  const { origin, token } = await twoHomes();
  const { url, bodies } = await proxied(origin);
  const laptop = publisherTo(url, token);
  const pages = Array.from({ length: 60 }, (_, number) => [`${number}.md`, `Page ${number} ![](p.svg)`]);
  laptop.write({ ...Object.fromEntries(pages), 'p.svg': PICTURE });
  const runs = [
    () => laptop.publish('.', { viewers: '민수' }),
    () => verifyDoc(laptop.options),
    () => publishRemove({ ...laptop.options, documents: '.' }),
  ];
  for (const run of runs) expect((await run()).status).toBe('done');
  expect(bodies.length).toBeLessThan(20);
  expect(Buffer.concat(bodies).toString().split(PICTURE)).toHaveLength(2);
});

test("a secret that the laptop cleared is still refused by the server's screen, after readers were removed", async () => {
  const { server, laptop } = await twoHomes();
  laptop.write({ 'a.md': 'first' });
  await laptop.publish('a.md', { viewers: 'leads' });
  const secret = fakeToken();
  laptop.write({ 'a.md': `key: ${secret}` });
  const clear = (home, receipt) => home.atTerminal('scan', '--allow', /--allow (\w+)/.exec(JSON.stringify(receipt))[1]);
  await clear(laptop, await laptop.publish('a.md'));
  const refused = await laptop.publish('a.md', { viewers: '민수' });
  expect(refused.items).toMatchObject([{ status: 'failed', message: expect.stringContaining("server's own screen") }]);
  const { text, readers } = wikiStoreIn(server.home);
  expect([text(), readers().includes(ALEX.email), JSON.stringify(refused).includes(secret)]).toEqual([
    'first\n',
    false,
    false,
  ]);
  await clear(server, refused);
  expect((await laptop.publish('a.md')).status).toBe('done');
});

test.each([
  [{ status: 400, headers: { 'waybill-protocol': '2' } }, 'failed', 'Upgrade waybill on this machine'],
  [{ status: 413 }, 'failed', 'client_max_body_size 64m'],
  [{ status: 301, headers: { location: '/elsewhere' } }, 'failed', 'publish.targets.team.url'],
  [{ status: 200, headers: { 'waybill-protocol': '1' }, body: '<html>' }, 'unknown', 'wiki serve'],
])('an answer of %j is %s, with the next step', async (reply, status, next) => {
  const { url, bodies } = await proxied('', () => reply);
  const laptop = publisherTo(url, 'any-token');
  laptop.write({ 'a.md': 'Text' });
  const { items } = await laptop.publish('a.md', { viewers: '민수' });
  expect([items, bodies.length]).toMatchObject([[{ status, next: expect.stringContaining(next) }], 1]);
});

test('the token is not sent over plain http to another machine', async () => {
  const laptop = publisherTo('http://wiki.invalid', 'any-token');
  laptop.write({ 'a.md': 'Text' });
  expect(await laptop.publish('a.md', { viewers: '민수' })).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining('unencrypted'),
  });
});

test("links lead to the server's public address and path, also through a tunnel", async () => {
  const { origin, token } = await twoHomes({ ...SERVER_SETTINGS, wiki: { url: 'https://example.com/wiki' } });
  const laptop = publisherTo(`${origin}/wiki/`, token);
  laptop.write({ 'a.md': 'Text' });
  expect(await laptop.publish('a.md', { viewers: '민수' })).toMatchObject({
    items: [{ status: 'done', url: expect.stringMatching(/^https:\/\/example.com\/wiki\/d\/\w+-\w+$/) }],
    next: expect.not.stringContaining('wiki.url'),
  });
});

test('a token that ends just before a large page is sent is named as the cause, and not the size', async () => {
  const { server, origin, token } = await twoHomes();
  const { url } = await proxied(origin, async (number, forward) => {
    if (number === 3) await wikiToken({ ...server.options, name: 'laptop', revoke: true });
    return forward().catch(() => undefined);
  });
  const laptop = publisherTo(url, token);
  laptop.write({ 'a.md': 'Text. '.repeat(20_000) });
  expect((await laptop.publish('a.md', { viewers: '민수' })).items).toMatchObject([
    { status: 'failed', next: expect.stringContaining('No token is in force') },
  ]);
});

test('a target that now names another server neither narrows nor removes in vain, and moves on with --force', async () => {
  const [first, second] = [await twoHomes(), await twoHomes()];
  const { laptop } = first;
  laptop.write({ 'a.md': 'Text' });
  await laptop.publish('a.md', { viewers: 'leads' });
  laptop.configure(second.laptop.settings);
  laptop.env.WIKI_TOKEN = await second.issue('another-name');
  const refusal = { status: 'failed', items: [{ message: expect.stringContaining(first.origin) }] };
  expect(await laptop.publish('a.md', { viewers: '민수' })).toMatchObject(refusal);
  expect(await publishRemove({ ...laptop.options, documents: 'a.md' })).toMatchObject(refusal);
  expect(await laptop.publish('a.md', { viewers: '민수', force: true })).toMatchObject({
    status: 'done',
    warnings: [expect.stringContaining(first.origin)],
  });
  expect(await laptop.publish('a.md')).toMatchObject({ status: 'unchanged', warnings: [] });
});

test.each([
  ['with', ['https://a.example.com', 'https://b.example.com']],
  ['without', []],
])('a tunnel that now leads to another server is noticed, %s public addresses', async (_, urls) => {
  const homesAt = (url) => twoHomes({ ...SERVER_SETTINGS, wiki: { url } });
  const [first, second] = [await homesAt(urls[0]), await homesAt(urls[1])];
  const tunnel = await proxied(first.origin);
  const laptop = publisherTo(tunnel.url, first.token);
  laptop.write({ 'a.md': 'Text' });
  const [{ url }] = (await laptop.publish('a.md', { viewers: 'leads' })).items;
  tunnel.origin = second.origin;
  laptop.env.WIKI_TOKEN = second.token;
  const refusal = { status: 'failed', message: expect.stringContaining(url) };
  expect(await laptop.publish('a.md', { viewers: '민수' })).toMatchObject(refusal);
  expect(await publishRemove({ ...laptop.options, documents: 'a.md' })).toMatchObject(refusal);
});

test('the same server through another tunnel is no other server, even when it has lost the page', async () => {
  const { server, origin, laptop, issue } = await twoHomes();
  laptop.write({ 'a.md': 'Text' });
  await laptop.publish('a.md', { viewers: 'leads' });
  await wikiToken({ ...server.options, name: 'laptop', revoke: true, takeDown: true });
  laptop.env.WIKI_TOKEN = await issue('laptop');
  laptop.configure(publisherTo((await proxied(origin)).url, '').settings);
  expect(await laptop.publish('a.md')).toMatchObject({ status: 'done', warnings: [] });
});

test('a token of another name is refused at the same server through another tunnel too', async () => {
  const { origin, laptop, issue } = await twoHomes();
  laptop.write({ 'a.md': 'Text' });
  await laptop.publish('a.md', { viewers: 'leads' });
  laptop.env.WIKI_TOKEN = await issue('another-name');
  laptop.configure(publisherTo((await proxied(origin)).url, '').settings);
  const refusal = { status: 'failed', message: expect.stringContaining('the token named laptop') };
  expect(await laptop.publish('a.md', { viewers: '민수' })).toMatchObject(refusal);
  expect(await publishRemove({ ...laptop.options, documents: 'a.md' })).toMatchObject(refusal);
});

test('a target cannot take the name of the built-in wiki while that has pages', async () => {
  const { laptop } = await twoHomes();
  laptop.write({ 'a.md': 'Text' });
  await laptop.publish('a.md', { viewers: 'leads', to: 'wiki' });
  laptop.configure({ ...laptop.settings, publish: { targets: { wiki: laptop.settings.publish.targets.team } } });
  expect(await laptop.publish('a.md', { viewers: '민수' })).toMatchObject({
    status: 'invalid',
    next: 'Give that target another name.',
  });
});
