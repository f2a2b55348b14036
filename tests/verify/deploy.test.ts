import { randomBytes } from 'node:crypto';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commit, marker } from '../../src/verify/deploy/sought.js';
import { filesUnder, scratchHome, writeFiles } from '../support/home.js';
import { serve } from '../support/server.js';

const SHA = '4f2a9c1e07b35d6a8c90e1f2a3b4c5d6e7f80912';
const FORM = '<form><input type="password"></form>';

/** `answer` gives a body, or [status, body, headers]. */
async function site(answer) {
  const requests = [];
  const { url, stop } = await serve((request, response) => {
    const address = new URL(request.url, 'http://site');
    requests.push(request);
    const given = answer(address.pathname, request.headers, address);
    const [status, body, headers] = Array.isArray(given) ? given : [200, given];
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  });
  return { url, stop, requests };
}
const deploy = (...args) => scratchHome().waybill('verify', 'deploy', ...args);
const statusOf = async (answer, ...args) => (await deploy((await site(answer)).url, ...args)).status;
const checks = ({ items }) => items.map(({ target, status }) => `${target} ${status}`);

test('200 with the old build is a no, the new build a yes, and the ledger has the verdict', async () => {
  let build = 'release-41';
  const { url } = await site(() => `<p>${build}</p>`);
  const { waybill } = scratchHome();
  const old = await waybill('verify', 'deploy', url, '--marker', 'release-42');
  expect(checks(old)).toEqual(['marker failed', 'marker control done']);
  build = 'release-42';
  const now = await waybill('verify', 'deploy', url, '--marker', 'release-42');
  expect(checks(now)).toEqual(['marker done', 'marker control done']);
  expect(now.warnings).toEqual([]);
  expect((await waybill('ledger', 'show', old.run_id)).items).toMatchObject([
    { command: 'verify deploy', target: `${url}/` },
  ]);
});

describe('caches', () => {
  test.each([
    ['keyed by address', (_, address) => Boolean(address.search)],
    ['that obeys no-cache alone', (headers) => headers['cache-control'] === 'no-cache'],
  ])(
    'the verdict sees past a cache %s, and with --visitors is a no while visitors get the old build',
    async (_, passes) => {
      const { url } = await site((_, headers, address) =>
        passes(headers, address) ? 'new' : [200, 'old', { age: 90 }],
      );
      const told = await deploy(url, '--marker', 'new');
      expect(told).toMatchObject({ status: 'done', warnings: [expect.stringContaining('older copy')] });
      const receipt = await deploy(url, '--marker', 'new', '--visitors');
      expect(checks(receipt)).toEqual(['marker done', 'marker control done', 'visitors failed']);
      expect(receipt).toMatchObject({ status: 'failed', message: expect.stringContaining('older copy') });
    },
  );

  test('a cached copy does not hide a rollback', async () => {
    expect(await statusOf((_, __, { search }) => (search ? 'old' : 'new'), '--marker', 'new')).toBe('failed');
  });

  test('a cache that cannot be passed is named', async () => {
    const { url } = await site(() => [200, 'old', { 'x-cache': 'HIT' }]);
    expect(await deploy(url, '--marker', 'new')).toMatchObject({
      status: 'failed',
      next: expect.stringContaining('HIT'),
    });
  });

  test('a redirect that drops the query does not lead back into the cache', async () => {
    const answer = (path, _, { search }) => (path === '/' ? [302, '', { location: '/ko' }] : search ? 'new' : 'old');
    expect(await statusOf(answer, '--marker', 'new')).toBe('done');
  });

  test.each([[[403, 'bad signature']], [[301, '', { location: '/' }]]])(
    'a site that will not have the parameter is still read: %j',
    async (refusal) => {
      expect(await statusOf((_, __, { search }) => (search ? refusal : 'new'), '--marker', 'new')).toBe('done');
    },
  );
});

describe('where the release shows', () => {
  test('in its own script, escaped as bundlers do, but not in one that is commented out or foreign', async () => {
    const other = await site(() => 'foreign');
    const shell = `<base href="/a/"><!-- <script src="old.js"></script> --><script src="${other.url}/x.js"></script><SCRIPT src=app.js?a=1&amp;b=2></SCRIPT>`;
    const files = { '/a/app.js': String.raw`t="\uC0C8 \uC694\uAE08\uC81C"`, '/a/old.js': 'retired' };
    const { url } = await site((path) => files[path] ?? shell);
    expect((await deploy(url, '--marker', '새 요금제'.normalize('NFD'))).items[0].summary).toContain('/a/app.js');
    expect((await deploy(url, '--marker', 'retired')).status).toBe('failed');
    expect(other.requests).toEqual([]);
  });

  test.each([
    ['gzip', [200, gzipSync('새 판'), { 'content-encoding': 'gzip' }]],
    ['brotli', [200, brotliCompressSync('새 판'), { 'content-encoding': 'br' }]],
    ['EUC-KR', [200, Buffer.from('bbf520c6c7', 'hex'), { 'content-type': 'text/html; charset=EUC-KR' }]],
    ['EUC-KR by a tag', Buffer.concat([Buffer.from('<meta charset="euc-kr">'), Buffer.from('bbf520c6c7', 'hex')])],
    ['entities', '&#49352;&nbsp;&#xD310;'],
    ['a wrapped line', '새\r\n   판'],
  ])('in %s', async (_, answer) => {
    expect(await statusOf(() => answer, '--marker', '새 판')).toBe('done');
  });

  test.each([
    [SHA, SHA.slice(0, 7), 'done'],
    [SHA.slice(0, 8).toUpperCase(), `v1-3-g${SHA}`, 'done'],
    [SHA, `${SHA.slice(0, 7)}ffff`, 'failed'],
    [SHA.slice(0, 7), `00${SHA}`, 'failed'],
  ])('commit %s against a header of %s is %s', async (given, served, status) => {
    expect(await statusOf(() => [200, '', { 'x-commit': served }], '--commit', given)).toBe(status);
  });

  test('not in the date, a longer version or an error page', async () => {
    expect(await statusOf(() => 'old', '--marker', 'GMT')).toBe('failed');
    expect(await statusOf(() => 'v1.2.30 v1.2.3.1', '--marker', 'v1.2.3')).toBe('failed');
    expect(await statusOf(() => [500, 'new'], '--marker', 'new')).toBe('failed');
  });

  test('not in a release candidate of that version', async () => {
    expect(await statusOf(() => 'v2.4.0-rc.1 v2.4.0rc2 v2.4.0-SNAPSHOT', '--marker', 'v2.4.0')).toBe('failed');
    expect(await statusOf(() => 'app-v2.4.0-linux', '--marker', 'v2.4.0')).toBe('done');
  });

  test('a marker so short that any bundle holds it by chance proves nothing', async () => {
    const names = [...'abcdefghijklmnopqrstuvwxyz'].flatMap((letter) => [...'0123456789'].map((n) => letter + n));
    const answer = (path) => (path === '/app.js' ? `var ${names},tag="release-7"` : '<script src="app.js"></script>');
    const { url } = await site(answer);
    expect(checks(await deploy(url, '--marker', 'v2'))).toEqual(['marker unknown', 'marker control unknown']);
    expect((await deploy(url, '--marker', 'release-7')).status).toBe('done');
  });

  test('a marker that any page has, or that only the host name spells, proves nothing', async () => {
    const { url } = await site((_, { host }) => `<html><link rel="canonical" href="http://${host}/"></html>`);
    expect((await deploy(url, '--marker', '<html')).status).toBe('unknown');
    expect((await deploy(url, '--marker', '127.0.0.1')).status).toBe('unknown');
  });

  test('an app that repeats any address proves nothing, and a real page at that address does', async () => {
    const echo = await site((path) => `<link rel="canonical" href="${path}">`);
    const receipt = await deploy(`${echo.url}/notes/v2.4`, '--marker', 'v2.4');
    expect(checks(receipt)).toEqual(['marker unknown', 'marker control unknown']);
    const real = await site((path) => (path === '/notes/v2.4' ? 'v2.4' : [404, path]));
    expect((await deploy(`${real.url}/notes/v2.4`, '--marker', 'v2.4')).status).toBe('done');
  });

  test('any text is found as text, and a commit by any long enough start of it', async () => {
    const text = fc.string({ unit: 'grapheme-ascii', minLength: 1 }).filter((value) => value.trim());
    const found = async (value, length) =>
      (await marker(value.trim()).isIn(`<b>${value}</b>`)) && commit(SHA).isIn(`"${SHA.slice(0, length)}"`);
    await fc.assert(fc.asyncProperty(text, fc.integer({ min: 7, max: 40 }), found), { seed: 1 });
  });
});

describe('--gated', () => {
  const redirect = (to, page) => (path) => (path === '/' ? [302, '', { location: to }] : page);

  test.each([
    ['401', () => [401, ''], 'done'],
    ['403 for this page', (path) => [path === '/' ? 403 : 404, ''], 'done'],
    ['403 with a form', () => [403, FORM], 'done'],
    ['403 for any address, as from an empty bucket', () => [403, 'AccessDenied'], 'unknown'],
    [
      '401 for programs only',
      (_, headers) => (/Mozilla/.test(headers['user-agent']) ? 'payroll' : [401, '']),
      'failed',
    ],
    ['a redirect to sign in', redirect('/users/sign_in', 'hello'), 'done'],
    ['a redirect to a form that leads back', redirect('/door?next=%2F', FORM), 'done'],
    ['an open page', () => 'payroll', 'failed'],
    ['an overlay on the content', () => `payroll${FORM}`, 'failed'],
    ['a redirect to the content', redirect('/ko/', `payroll${FORM}`), 'failed'],
    ['a redirect to a sign-in page that is missing', redirect('/login', [404, '']), 'failed'],
    ['a redirect to an article on signing in', redirect('/blog/sso-explained', 'text'), 'failed'],
    ['a redirect to the manual of a login', redirect('/docs/auth/overview', 'text'), 'failed'],
    ['a redirect to a form under /auth', redirect('/auth/realms/staff', FORM), 'done'],
    ['a crash', () => [502, ''], 'failed'],
    ['a gate behind a cache that holds the page', (_, __, { search }) => (search ? [401, ''] : 'payroll'), 'failed'],
    ['a check for robots', () => [403, '', { 'cf-mitigated': 'challenge' }], 'unknown'],
  ])('%s', async (_, answer, status) => {
    expect(await statusOf(answer, '--gated')).toBe(status);
  });

  test.each([
    [302, true, 'failed'],
    [403, true, 'failed'],
    [302, false, 'done'],
  ])('a %i that goes on to send the page (%s) is %s', async (refusal, runsOn, status) => {
    const menu = '<title>급여</title><nav>홈 도움말</nav>';
    const payroll = `${menu}<p>김민수 420 이수진 510 박지훈 390 최은영 450 정다은 480 (${Math.random()})`;
    const answer = (path, { cookie }) =>
      path === '/login' ? FORM : cookie ? payroll : [refusal, runsOn ? payroll : menu, { location: '/login' }];
    expect(await statusOf(answer, '--gated', '--header', `Cookie: id=${randomBytes(9).toString('hex')}`)).toBe(status);
  });

  test("another site's sign-in page counts, and is not fetched", async () => {
    const provider = await site(() => FORM);
    expect(await statusOf(redirect(`${provider.url}/start?client_id=a`), '--gated')).toBe('done');
    expect(provider.requests).toEqual([]);
  });

  test.each([[[401, '']], [FORM]])(
    'a marker behind %j needs credentials, and the gate is tried without',
    async (door) => {
      const session = randomBytes(12).toString('hex');
      const { url } = await site((_, { cookie }) => (cookie === `id=${session}` ? 'new' : door));
      const { waybill, home } = scratchHome();
      writeFiles(home, { '.env': `SESSION=${session}\n` });
      const check = (...more) => waybill('verify', 'deploy', url, '--gated', '--marker', 'new', ...more);
      expect((await check('--header', 'Cookie: id=${SESSION}')).status).toBe('done');
      const refused = door === FORM ? 'failed' : 'unknown';
      expect([(await check()).status, (await check('--header', 'Cookie: id=expired')).status]).toEqual([
        refused,
        refused,
      ]);
    },
  );
});

test('credentials reach their own origin, and neither another, the output nor the ledger', async () => {
  const [password, token, key] = [1, 2, 3].map(() => randomBytes(9).toString('hex'));
  const other = await site(() => 'old');
  const own = await site(() => [302, '', { location: `${other.url}/${key}` }]);
  const { waybill, home } = scratchHome();
  const url = `${own.url.replace('//', `//me:${password}@`)}/?token=${token}`;
  const receipt = await waybill('verify', 'deploy', url, '--marker', 'new', '--header', `X-Key: ${key}`);
  expect(own.requests[0].headers).toMatchObject({ authorization: `Basic ${btoa(`me:${password}`)}`, 'x-key': key });
  expect(other.requests.map(({ headers }) => headers.authorization ?? headers['x-key'])).toEqual([
    undefined,
    undefined,
  ]);
  expect(JSON.stringify([receipt, filesUnder(home)])).not.toMatch(new RegExp([password, token, key].join('|')));
});

test('what cannot be read is unknown', async () => {
  const closed = await site(() => '');
  await closed.stop();
  const endless = await serve((_, response) => void response.write('new'));
  const hungScript = await serve(
    ({ url }, response) => url.includes('.js') || response.end('<script src="a.js"></script>'),
  );
  const loop = await site((path) => [302, '', { location: `${path}x` }]);
  const bomb = gzipSync(Buffer.alloc(33 * 2 ** 20));
  const huge = await site(() => [200, bomb, { 'content-encoding': 'gzip' }]);
  for (const { url } of [closed, endless, hungScript, loop, huge]) {
    const receipt = await deploy(url, '--marker', 'new', '--timeout', '0.7');
    expect(receipt).toMatchObject({ status: 'unknown', message: expect.stringContaining('could not be read') });
  }
});

test.each([
  [[]],
  [['--marker', ' ']],
  [['--commit', 'abc']],
  [['--gated', '--timeout', 'soon']],
  [['--gated', '--header', 'no colon']],
  [['--gated', '--header', 'A: b\r\nC: d']],
  [['--gated', '--header', 'A: ${NOT_SET}']],
])('%j is invalid, and nothing is asked', async (args) => {
  const { url, requests } = await site(() => '');
  expect((await deploy(url, ...args)).status).toBe('invalid');
  expect(requests).toEqual([]);
});
