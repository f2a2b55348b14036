import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesUnder, scratchHome, writeFiles } from '../support/home.js';
import { needs } from '../support/programs.js';
import { fakeToken } from '../support/secrets.js';
import { serve } from '../support/server.js';

const login = (script) => `<!doctype html><meta charset="utf-8">
  <div id="login"><button id="enter">로그인</button></div><main id="app" hidden>환영</main><script>${script}</script>`;
const WORKS = `enter.onclick = () => { setTimeout(() => { login.remove(); app.hidden = false; }, 100); }`;
const CLICK = ['--click', '#enter', '--gone', '#login', '--visible', '#app'];

/** Each file is a body, or [status, body, headers]. */
async function site(files) {
  const { url } = await serve((request, response) => {
    const path = request.url.replace(/\?.*/, '');
    const [status, body, headers] = typeof files[path] === 'string' ? [200, files[path]] : (files[path] ?? [404, 'no']);
    response.writeHead(status, { 'content-type': path.endsWith('.js') ? 'text/javascript' : 'text/html', ...headers });
    if (body !== undefined) response.end(body);
  });
  return url;
}
const page = async (files, ...args) => scratchHome().waybill('verify', 'page', await site(files), ...args);
const notDone = ({ items }) =>
  items.filter(({ status }) => status !== 'done').map(({ target, status }) => `${target} ${status}`);

describe.skipIf(!needs('chromium', 'google-chrome'))('verify page', { timeout: 120_000 }, () => {
  test('200, but one missing bracket broke login: a no, with a screenshot that is not kept for ever', async () => {
    const { waybill, home } = scratchHome();
    writeFiles(home, { 'screenshots/0000000000000000.png': '' });
    const old = join(home, 'screenshots/0000000000000000.png');
    utimesSync(old, 0, 0);
    const url = await site({ '/': login(WORKS.slice(0, -1)) });
    const receipt = await waybill('verify', 'page', url, ...CLICK, '--timeout', '2');
    expect(notDone(receipt)).toEqual(['errors failed', 'gone failed', 'visible failed']);
    expect(receipt.message).toMatch(/SyntaxError.*line 2/);
    expect(readFileSync(receipt.items.find((item) => item.screenshot).screenshot, 'latin1')).toMatch(/^.PNG/);
    expect(existsSync(old)).toBe(false);
  });

  test.each(['page', 'legibility'])('%s does not take the sign-in page for the page behind it', async (kind) => {
    const url = await site({ '/report': [302, '', { location: '/login' }], '/login': '<p>Please sign in' });
    expect(await scratchHome().waybill('verify', kind, `${url}/report`)).toMatchObject({
      status: 'unknown',
      message: expect.stringContaining('/login'),
    });
  });

  test('what a collapsed box hides is not visible, unless it escapes the box', async () => {
    const html = '<div style="height:0;overflow:hidden"><p id=in>a</p><p id=out style="position:fixed;top:0">b</div>';
    const receipt = await page({ '/': html }, '--visible', '#in', '--visible', '#out', '--timeout', '0.2');
    expect(receipt.items.filter(({ target }) => target === 'visible').map(({ status }) => status)).toEqual([
      'failed',
      'done',
    ]);
  });

  test.each([
    ['an app that never started', '<title>App</title><div id=root></div><noscript>Turn scripts on</noscript>'],
    ['a gradient alone', '<body style="height:100vh;background:linear-gradient(red,blue)"><p hidden>text'],
    ['text under a sheet', '<p>text</p><div style="position:fixed;inset:0;background:#eee"></div>'],
    ['an empty canvas', '<canvas></canvas>'],
    ['a page that is still loading', '<meta charset=utf-8><p>불러오는 중...'],
  ])('%s is blank, which is a no', async (_, html) => {
    expect(notDone(await page({ '/': html }, '--timeout', '0.2'))).toEqual(['content failed']);
  });

  test.each([
    ['drawn late', `<div id=root></div><script>setTimeout(() => root.append('hello'), 1200)</script>`],
    ['far down', '<p style="margin-top:300vh">hello'],
    ['in a shadow tree', '<div><template shadowrootmode=open>hello</template></div>'],
  ])('content that is %s is not blank', async (_, html) => {
    expect(notDone(await page({ '/': html }, '--timeout', '20'))).toEqual([]);
  });

  test('a form is not gone by way of a blank page', async () => {
    const files = { '/': login(`enter.onclick = () => location = '/next'`), '/next': '<div id=root></div>' };
    expect(notDone(await page(files, ...CLICK.slice(0, 4), '--timeout', '2'))).toEqual(['content failed']);
  });

  test('what has slid off or lies under a sheet is not visible, and the latter is not gone', async () => {
    const html = `<p id=drawer style="position:fixed;left:100%;width:200px">a</p>
      <div style="width:99px;overflow:hidden"><p id=next style="margin-left:99px;width:99px">b</div>
      <div style="height:50px;overflow:hidden"><div style="height:50px;overflow:auto"><p id=low style="margin-top:200px">c</div></div>
      <div style="position:relative"><p id=under>d</p><div style="position:absolute;inset:-9px;background:#fff"></div></div>`;
    const args = ['#drawer', '#next', '#low', '#under'].flatMap((id) => ['--visible', id]);
    const { items } = await page({ '/': html }, ...args, '--gone', '#under', '--timeout', '0.2');
    expect(items.filter(({ status }) => status === 'failed').map(({ message }) => message.split(' after')[0])).toEqual([
      '#under is still visible',
      '#drawer is not visible',
      '#next is not visible',
      '#under is not visible',
    ]);
  });

  test('a login that works is a yes, from a file of any name, past a dialog and unseen by its error handler', async () => {
    const { waybill, write, home } = scratchHome();
    const script = `onerror = () => alert('seen'); ${WORKS}; enter.addEventListener('click', () => confirm('정말?'))`;
    write({ ['로그인 #1 100%.HTML'.normalize('NFD')]: login(script) });
    const receipt = await waybill('verify', 'page', '로그인 #1 100%.HTML', ...CLICK);
    expect(notDone(receipt)).toEqual([]);
    expect(receipt.items.filter(({ control }) => control)).toHaveLength(3);
    expect(receipt.warnings).toEqual(['A dialog was accepted: 정말?']);
    expect(existsSync(join(home, 'screenshots'))).toBe(false);
  });

  test('every kind of script error is heard, once', async () => {
    const foreign = await site({ '/': '<script>throw new Error("in a frame")</script>' });
    const files = {
      '/': `<script>Promise.reject(new Error('rejected'))</script><script>throw 'plain text'</script>
        <script src="/missing.js"></script><script type="module" src="/fallback.js"></script><img src="/missing.png">
        <script>new Worker('/worker.js')</script><iframe src="${foreign.replace('127.0.0.1', 'localhost')}"></iframe>
        <iframe src="/strict"></iframe><iframe src="/quiet"></iframe><button onclick="nothing()">go</button>`,
      '/fallback.js': [200, '<html>', { 'content-type': 'text/html' }],
      '/worker.js': 'throw new Error("in a worker")',
      '/strict': [200, '<script>1</script>', { 'content-security-policy': "script-src 'self'" }],
      '/quiet': '<script>onerror = () => true</script><script>(</script>',
    };
    const { errors } = (await page(files, '--click', 'text=go')).items.find(({ check }) => check === 'errors');
    const heard = [
      'rejected',
      'plain text',
      'missing.js',
      'fallback.js',
      'in a worker',
      'in a frame',
      'Policy',
      'SyntaxError',
      'After the click: ReferenceError',
    ];
    expect(heard.filter((words) => !errors.some((error) => error.includes(words)))).toEqual([]);
    expect(errors).toHaveLength(heard.length);
  });

  test('what was never there has not gone, and what was always there has not appeared', async () => {
    const args = ['--click', '#enter', '--gone', '#logn', '--visible', 'body', '--timeout', '2'];
    const expected = ['gone unknown', 'gone control unknown', 'visible unknown', 'visible control unknown'];
    expect(notDone(await page({ '/': login(WORKS) }, ...args))).toEqual(expected);
  });

  test('without a click, a spinner that came and went is gone, and so is one that faded', async () => {
    const html = '<p id="a">…</p><p id="b" style="opacity:0">…</p><script>a.remove()</script>';
    const receipt = await page({ '/': html }, '--gone', '#a', '--gone', '#b', '--gone', '#c');
    const found = receipt.items.filter(({ target }) => target === 'gone');
    expect(found.map(({ status }) => status)).toEqual(['done', 'done', 'unknown']);
  });

  test.each([
    ['a 404 page', {}, 'loads failed'],
    ['a 500 with no body', { '/': [500, ''] }, 'loads failed'],
    ['a click that leads to an error page', { '/': login(`enter.onclick = () => location = '/next'`) }, 'loads failed'],
    [
      'a click that only reloads',
      { '/': login('enter.onclick = () => { login.remove(); location.reload() }') },
      'gone failed',
    ],
    [
      'a click that the server answers with 500, though the page moves on',
      { '/': login(`${WORKS}; onclick = () => fetch('/session')`), '/session': [500, ''] },
      'errors failed',
    ],
    ['a covered button', { '/': `${login(WORKS)}<div style="position:fixed;inset:0"></div>` }, 'click failed'],
    [
      'a script that never arrives',
      { '/': login(`${WORKS}; onload = () => import('/a.js')`), '/a.js': [200] },
      'errors unknown',
    ],
    ['an answer that is no page', { '/': [200, '{}', { 'content-type': 'application/json' }] }, 'loads unknown'],
  ])('%s is no yes', async (_, files, expected) => {
    expect(notDone(await page(files, ...CLICK.slice(0, 4), '--timeout', '2'))).toEqual([expected]);
  });

  test('where no script may run, the control says that silence proves nothing', async () => {
    const receipt = await page({ '/': [200, login('('), { 'content-security-policy': 'sandbox' }] }, '--timeout', '1');
    expect(notDone(receipt)).toEqual(['errors unknown', 'errors control unknown']);
  });

  test('a selector that is none is invalid', async () => {
    expect(await page({}, '--gone', 'div[')).toMatchObject({ status: 'invalid', message: 'div[ is not a selector.' });
  });

  test("the address's credentials open the page, and stay out of output and ledger with the page's own", async () => {
    const [password, query, token] = [randomBytes(9).toString('hex'), randomBytes(9).toString('hex'), fakeToken()];
    const { url } = await serve(({ headers }, response) => {
      const status = headers.authorization === `Basic ${btoa(`me:${password}`)}` ? 200 : 401;
      response.writeHead(status, { 'www-authenticate': 'Basic', 'content-type': 'text/html' });
      response.end(`<script>throw new Error('inside ' + location.search + ' ${token}')</script>`);
    });
    const { waybill, home } = scratchHome();
    const receipt = await waybill('verify', 'page', `${url.replace('//', `//me:${password}@`)}/?k=${query}`);
    expect(receipt.message).toContain('inside');
    expect(JSON.stringify([receipt, filesUnder(home)])).not.toMatch(new RegExp([password, query, token].join('|')));
  });
});
