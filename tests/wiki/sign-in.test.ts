import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wikiRevoke } from '../../src/wiki/index.js';
import { languageOf } from '../../src/wiki/sign-in/language.js';
import { safeAddress } from '../../src/wiki/sign-in/way-back.js';
import { ALEX, MINSU, SETTINGS, team } from './team.js';
import { visitor } from './visitor.js';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

async function wiki() {
  const home = team();
  const server = await home.serve();
  const { origin } = server;
  return {
    ...home,
    ...server,
    async enter(link = undefined) {
      const browser = visitor();
      await browser.go(link ?? (await home.invite('민수')), {});
      const account = (action) => browser.go(`${origin}/account`, { action });
      return {
        ...browser,
        account,
        status: async () => (await browser.send(origin)).status,
        addBrowser: async () => /value="(http[^"]+)"/.exec((await account('add-browser')).body)[1],
      };
    },
  };
}

function wait(milliseconds) {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(now + milliseconds);
}

test('someone signed out gets one answer at every address, in their language', async () => {
  const { origin, write, publish } = await wiki();
  write({ 'plan.md': '# Plan' });
  const { url } = (await publish('plan.md', { viewers: '민수' })).items[0];
  const { send } = visitor({ headers: { 'accept-language': 'en;q=0.5, ko-KR' } });
  const expected = await send(url);
  expect([expected.status, expected.body]).toEqual([401, expect.stringContaining('<h1>로그인</h1>')]);
  for (const path of ['/', '/d/none', '/account', '/search?q=Plan', '/%ff', '//x', '/sign-in/callback']) {
    expect(await send(origin + path)).toEqual(expected);
  }
});

test.each([
  ['ko-KR,ko;q=0.9,en-US;q=0.8', 'ko'],
  ['en-US,en;q=0.9,ko;q=0.8', 'en'],
  ['en;q=0.2, KO ; q=0.7', 'ko'],
  ['ja,ko;q=0.5', 'ko'],
  ['ko;q=0', 'en'],
  ['kok-IN', 'en'],
  [undefined, 'en'],
])('a browser that asks for %s is answered in %s', (header, language) => {
  expect(languageOf(header)).toBe(language);
});

test('an invite leads back to the address asked for, whether it is opened or pasted', async () => {
  const { origin, invite } = await wiki();
  const address = `${origin}/account?from=%EB%B0%A9`;
  const opener = visitor();
  await opener.go(address);
  expect(await opener.go(await invite('민수'), {})).toMatchObject({ status: 200, url: address });
  expect((await opener.go(await invite('민수'), {})).url).toBe(`${origin}/`);

  const { go } = visitor();
  expect((await go(address, { invite: 'hello' })).body).toContain('not a whole invite link');
  const message = `여기로 들어오세요: ${await invite('민수')}에서 로그인\r\n`;
  expect(await go(address, { invite: message })).toMatchObject({ status: 200, url: address });
  expect((await visitor().go(address, { invite: message })).status).toBe(410);
});

test('a used invite takes the browser that it signed in to the front page', async () => {
  const { origin, invite, enter } = await wiki();
  const link = await invite('민수');
  expect(await (await enter(link)).go(link)).toMatchObject({ status: 200, url: `${origin}/` });
  expect((await visitor().go(link)).status).toBe(410);
});

test('the way back never leaves the wiki', () => {
  const piece = fc.constantFrom(
    '/',
    '//',
    '\\',
    '.',
    '..',
    '%2e',
    '\t',
    '\r\n',
    '@',
    '?',
    'https:',
    'team',
    'a.example',
  );
  const address = fc.array(piece).map((pieces) => pieces.join(''));
  const base = fc.constantFrom('https://wiki.example/', 'https://wiki.example/team/');
  fc.assert(
    fc.property(base, address, (url, asked) => {
      const back = safeAddress(new URL(url), asked);
      return new URL(back, url).href.startsWith(url) && /^\/[!-~]*$/.test(back);
    }),
    { seed: 4, numRuns: 5000 },
  );
});

test("a second browser's link works once, for ten minutes, and only the newest does", async () => {
  const { enter } = await wiki();
  const first = await enter();
  const [replaced, link] = [await first.addBrowser(), await first.addBrowser()];
  expect(await (await enter(replaced)).status()).toBe(401);
  expect(await (await enter(link)).status()).toBe(200);
  expect(await (await enter(link)).status()).toBe(401);
  const late = await first.addBrowser();
  wait(11 * MINUTE);
  expect(await (await enter(late)).status()).toBe(401);
});

test('adding browsers never makes a sign-in last longer', async () => {
  const { enter } = await wiki();
  const first = await enter();
  wait(29 * DAY);
  const third = await enter(await (await enter(await first.addBrowser())).addBrowser());
  expect(await third.status()).toBe(200);
  wait(DAY + MINUTE);
  expect(await third.status()).toBe(401);
});

test.each(['revoke', 'sign out everywhere'])('%s ends every browser and link of that person alone', async (how) => {
  const { enter, invite, options } = await wiki();
  const [first, other] = [await enter(), await enter(await invite('박지우'))];
  const second = await enter(await first.addBrowser());
  const link = await second.addBrowser();
  if (how === 'revoke') await wikiRevoke({ ...options, name: '민수' });
  else await first.account('sign-out-everywhere');
  expect([await second.status(), await (await enter(link)).status(), await other.status()]).toEqual([401, 401, 200]);
});

test('signing out ends that browser and its unused link, and no other browser', async () => {
  const { enter, origin } = await wiki();
  const [first, second] = [await enter(), await enter()];
  const link = await first.addBrowser();
  await first.go(`${origin}/sign-out`, {});
  expect([await first.status(), await (await enter(link)).status(), await second.status()]).toEqual([401, 401, 200]);
});

test('putting someone back in people revives neither their sign-in nor their invite', async () => {
  const { enter, invite, configure, options } = await wiki();
  const [browser, link] = [await enter(), await invite('민수')];
  configure({ people: [ALEX] });
  // Nobody visits meanwhile.
  const held = async () => (await wikiRevoke({ ...options, name: MINSU.email, dryRun: true })).status;
  await vi.waitFor(async () => expect(await held()).toBe('unchanged'), { timeout: 5000, interval: 200 });
  expect((await wikiRevoke({ ...options, name: 'misnu@example.com' })).status).toBe('invalid');
  configure(SETTINGS);
  expect([await browser.status(), await (await enter(link)).status()]).toEqual([401, 401]);
});

test('a settings file caught empty in mid-save signs nobody out for good', async () => {
  const { enter, configure } = await wiki();
  const browser = await enter();
  configure('');
  expect(await browser.status()).toBe(401);
  configure(SETTINGS);
  expect(await browser.status()).toBe(200);
});

test('a change that keeps the size of resting settings is noticed at once', async () => {
  const { enter, configure } = await wiki();
  const browser = await enter();
  wait(MINUTE);
  expect(await browser.status()).toBe(200);
  configure({ ...SETTINGS, people: SETTINGS.people.with(0, { ...MINSU, email: 'minsa@example.com' }) });
  expect(await browser.status()).toBe(401);
});
