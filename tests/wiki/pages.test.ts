import { expect, test } from 'vitest';
import { HANDBOOK, PICTURE } from './handbook.js';
import { browser, team } from './team.js';

/** Publishes the files to Minsu, and gives what Minsu is shown of the first. */
async function reading(files) {
  const wiki = team();
  const { origin } = await wiki.serve();
  wiki.write(files);
  const names = Object.keys(files).filter((name) => name.endsWith('.md'));
  const receipt = await wiki.publish(names, { viewers: ['민수'] });
  expect(receipt.status).toBe('done');
  const read = await wiki.signIn('민수');
  const paths = receipt.items.map(({ id }) => `/d/${id}`);
  const get = (path) => read(origin + path);
  const { body, headers } = await get(paths[0]);
  return { wiki, origin, get, paths, body, headers, article: /<article[^>]*>(.*)<\/article>/s.exec(body)[1] };
}

test('a page shows its grade, readers, contents, tasks, callouts, code, footnotes, links and backlinks', async () => {
  const { body, article, paths } = await reading(HANDBOOK);
  expect(body.match(/<h1>/g)).toHaveLength(1);
  expect(body).toMatch(/class="grade">.*Readers: 김민수/);
  expect(body).toContain('<article lang="ko">');
  expect(body).toMatch(/class="side".*href="#담당과-준비".*class="under"><a href="#health-check"/);
  expect(body).toMatch(new RegExp(`<footer>.*href="${paths[1]}".*Rolling back`));
  for (const part of [
    'disabled checked> 부하',
    '<aside data-callout="warning">',
    'hljs-keyword',
    'id="fn1"',
    '<td align="right">30',
    `<a href="${paths[1]}">되돌리기 절차</a>`,
  ])
    expect(article).toContain(part);
  expect(article).not.toMatch(/\[!|\[\[|\*\*|\[x\]/);
});

test('an embedded section shows only that section, with its images at its own address', async () => {
  const { article, paths, get } = await reading(HANDBOOK);
  expect(article).toContain('Freeze deploys');
  expect(article).not.toContain('Afterwards');
  const [, source] = /<img src="([^"]+)"/.exec(article);
  expect(source).toContain(`${paths[1]}/files/`);
  expect((await get(source)).body).toBe(PICTURE);
});

test('notes that embed each other, or many times over, end in links', async () => {
  const circle = await reading({ 'a.md': 'first ![[b]]', 'b.md': 'second ![[a]]' });
  expect(circle.article.match(/first|second/g)).toEqual(['first', 'second']);
  const fan = (name) => `![[${name}]]\n\n`.repeat(100);
  const wide = await reading({ 'a.md': fan('b'), 'b.md': fan('c'), 'c.md': fan('d'), 'd.md': 'leaf' });
  expect(wide.article.match(/class="embed"/g)).toHaveLength(40);
});

test("a document's HTML is closed where its block ends, and cannot dress as the stamp", async () => {
  const { article } = await reading({
    'a.md':
      '</div></article></main>\n\n<p class="stamp" style="color:red"><span class="grade" onclick="x()">public</span></p>\n\n- <b>open\n- next <a href="java&#115;cript:x()">go</a>\n\n<table><tr><td><a href="b.md?x=1&amp;y#Some Part">b',
    'b.md': 'text',
  });
  expect(article.trim()).toMatch(/^<p><span>public<\/span><\/p>/);
  expect(article).toContain('<li><b>open</b></li>');
  expect(article).toContain('<a>go</a>');
  expect(article).toMatch(/<a href="\/d\/\w+#some-part">b\s*<\/a><\/td><\/tr><\/table>$/);
});

test('only a page with a diagram may run script, and only assets may be cached', async () => {
  const { body, headers, get, paths, origin } = await reading(HANDBOOK);
  const plain = await get(paths[1]);
  expect(headers['content-security-policy']).toContain("script-src 'self';");
  expect(plain.headers['content-security-policy']).not.toMatch(/script-src|unsafe/);
  expect(plain.body).not.toContain('<script');
  expect(headers['cache-control']).toContain('no-store');
  const assets = body.match(/\/assets\/[^"]+/g);
  expect(assets).toHaveLength(3);
  for (const path of assets) expect((await browser()(origin + path)).headers['cache-control']).toContain('immutable');
});

test('earlier versions are listed, and each says that it is not the current one', async () => {
  const { wiki, get, paths } = await reading({ 'a.md': 'first draft' });
  wiki.write({ 'a.md': 'second draft' });
  await wiki.publish('a.md', { viewers: ['민수'] });
  expect((await get(`${paths[0]}/history`)).body).toContain(`${paths[0]}/v/1"`);
  expect((await get(`${paths[0]}/v/1`)).body).toMatch(/an earlier version.*first draft/s);
  expect((await get(paths[0])).body).not.toContain('an earlier version');
  expect((await get(`${paths[0]}/v/3`)).status).toBe(404);
});

test('the index and a search reach every page once by their Next links, and a query stays text', async () => {
  const files = Array.from({ length: 55 }, (_, n) => [`n${n}.md`, `채용예산안을 검토 (a+b) <Order> ${n}`]);
  const { get, paths, body } = await reading(Object.fromEntries(files));
  const folder = /href="(\/\?grade=[^"]+)"/.exec(body)[1];
  for (const first of ['/', folder, '/search?q=예산안']) {
    const seen = [];
    for (let next = first; next; ) {
      const screen = (await get(next.replaceAll('&amp;', '&'))).body;
      seen.push(...screen.match(/\/d\/\w+/g));
      next = /rel="next" href="([^"]+)"/.exec(screen)?.[1];
    }
    expect(seen.sort()).toEqual(paths.toSorted());
  }
  const found = await get(`/search?${new URLSearchParams({ q: '예산안 (A+ <order>' })}`);
  expect(found.body).toContain('채용<mark>예산안</mark>을 검토 <mark>(a+</mark>b) <mark>&lt;Order&gt;</mark>');
  expect((await get('/search?q="><img src=x>')).body).not.toContain('<img');
});

test('a tag or a code block of absurd length is served without delay', async () => {
  const long = 'a'.repeat(300_000);
  const { get, paths } = await reading({ 'a.md': `<div a${' '.repeat(300_000)}>kept</div>\n\n~~~c\n${long}\n~~~` });
  const started = performance.now();
  expect((await get(paths[0])).body).toContain(`<div>kept</div>\n<pre><code>${long}`);
  expect(performance.now() - started).toBeLessThan(2000);
});
