import { expect, onTestFinished, test, vi } from 'vitest';
import { wikiInvite, wikiRevoke, wikiServe } from '../../src/wiki/index.js';
import { filesUnder } from '../support/home.js';
import { ALEX, browser, SETTINGS, team } from './team.js';

const PNG = Buffer.from('89504e470d0a1a0a0000', 'hex');

async function published(text = '# 예산안\n\n대외비 내용') {
  const home = team();
  const server = await home.serve();
  home.write({ 'plan.md': text, ['자리.png'.normalize('NFD')]: PNG, 'notes.png': 'private notes' });
  const receipt = await home.publish('plan.md', { viewers: '민수' });
  expect(receipt.status).toBe('done');
  return { ...home, ...server, receipt, url: receipt.items[0].url };
}

test('a page is shown to its viewer and the owner, and is a missing page to everyone else', async () => {
  const { url, origin, signIn } = await published();
  for (const read of [await signIn('민수'), await signIn('me')]) {
    expect((await read(url)).body).toContain('대외비 내용');
    expect((await read(origin)).body).toContain('예산안');
  }
  for (const read of [await signIn('박지우'), browser()]) {
    expect(await read(url)).toEqual(await read(`${origin}/d/0123456789abcdef`));
    expect((await read(origin)).body).not.toContain('예산안');
  }
});

test("an image is served under its page's gate, and a file that is no image never leaves", async () => {
  const { url, origin, signIn, receipt, home } = await published(
    '![a](자리.png) <img src="자리.png"> ![b](notes.png) ![[c.png]]',
  );
  const [viewer, outsider] = [await signIn('민수'), await signIn('박지우')];
  const sources = [...(await viewer(url)).body.matchAll(/<img src="([^"]+)"/g)].map((match) => origin + match[1]);
  expect(sources).toHaveLength(2);
  expect((await viewer(sources[0])).headers['content-type']).toBe('image/png');
  expect(await outsider(sources[0])).toEqual(await outsider(`${origin}/d/none`));
  expect(receipt.warnings).toEqual([
    expect.stringContaining('notes.png is not an image'),
    expect.stringContaining('c.png does not exist'),
  ]);
  expect(Object.values(filesUnder(home)).join()).not.toContain('private notes');
});

test('script in a document stays inert, and what only looks like a tag stays text', async () => {
  const text =
    '# a `<i>` b\n\n<script>run()</script>\n\n<div onclick="run()">List<Order></div>\n<script>run()</script>\n\n<a href="javascript:run()">x</a>';
  const { url, signIn } = await published(text);
  const { body, headers } = await (await signIn('민수'))(url);
  expect(body).not.toContain('run()');
  expect(body).toContain('List&lt;Order&gt;');
  expect(body).toContain('<h1>a &lt;i&gt; b</h1>');
  expect(headers['content-security-policy']).toContain("default-src 'none'");
});

test('an invite survives a look, signs in once, and is stored only as a hash', async () => {
  const { invite, home } = await published();
  const link = await invite('민수');
  const visit = browser();
  expect((await visit(link)).body).toContain('<button>');
  expect((await fetch(link, { method: 'POST', headers: { origin: 'https://other.example' } })).status).toBe(403);
  expect(Object.values(filesUnder(home)).join()).not.toContain(link.split('/').at(-1));
  const replies = await Promise.all([visit(link, 'POST'), visit(link, 'POST')]);
  expect(replies.map((reply) => reply.status).sort()).toEqual([303, 410]);
  const cookie = replies.find((reply) => reply.status === 303).headers['set-cookie'];
  expect(cookie).toContain('HttpOnly');
  expect(Object.values(filesUnder(home)).join()).not.toContain(/=(\w+)/.exec(cookie)[1]);
});

test('invites last 7 days and sign-ins 30', async () => {
  const { invite, signIn, url } = await published();
  const [link, read] = [await invite('민수'), await signIn('민수')];
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 8 * 86_400_000);
  expect([(await read(link, 'POST')).status, (await read(url)).status]).toEqual([410, 200]);
  vi.setSystemTime(Date.now() + 23 * 86_400_000);
  expect((await read(url)).status).toBe(401);
});

test('revoking, signing out, leaving the settings and breaking them each shut the door at once', async () => {
  const { url, origin, signIn, options, configure } = await published();
  const revoked = await signIn('민수');
  expect((await wikiRevoke({ ...options, name: '김민수' })).status).toBe('done');
  expect((await wikiRevoke({ ...options, name: '김민수' })).status).toBe('unchanged');
  expect((await revoked(url)).status).toBe(401);

  const left = await signIn('민수');
  await left(`${origin}/sign-out`, 'POST');
  expect((await left(url)).status).toBe(401);

  const read = await signIn('민수');
  configure('people: [');
  expect((await read(url)).status).toBe(503);
  configure(SETTINGS);
  expect((await read(url)).status).toBe(200);
  configure({ people: [ALEX] });
  expect((await read(url)).status).toBe(401);
});

test('an unattended invite waits for a person, whatever the lists say', async () => {
  const { options } = team({ ...SETTINGS, auto: { pre_authorized: ['wiki_invite'] } });
  const { status, items } = await wikiInvite({ ...options, name: '민수', auto: true });
  expect([status, items[0].url]).toEqual(['needs_approval', undefined]);
});

test('the receipt says whether a server runs, and a port in use is named', async () => {
  const { receipt, origin, stop, publish, options } = await published();
  expect(receipt.next).not.toContain('wiki serve');
  expect((await wikiServe({ ...options, port: new URL(origin).port })).message).toContain('in use');
  stop();
  expect((await publish('plan.md')).next).toContain('waybill wiki serve');
});

test('the built command serves what another run of it publishes', async () => {
  const { launch, waybill, write, signIn } = team();
  const { output } = launch(['wiki', 'serve', '--port', '0', '--json']);
  await vi.waitFor(() => expect(output.stdout).toContain('"done"'), { timeout: 10_000 });
  write({ 'plan.md': '# Plan\n\n<b>Ship</b> it' });
  const { items, next } = await waybill('publish', 'doc', 'plan.md', '--viewers', 'leads');
  expect(next).not.toContain('wiki serve');
  expect((await (await signIn('alex@example.com'))(items[0].url)).body).toContain('<b>Ship</b> it');
});
