import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { needs } from '../support/programs.js';
import { HANDBOOK } from './handbook.js';
import { team } from './team.js';

const executablePath = needs('chromium', 'chromium-browser', 'google-chrome');
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

describe.skipIf(!executablePath)('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: QUIET });
  });
  afterAll(() => browser.close());

  /** Signs in by invite and opens the first file's page. `strays` gathers what was asked of any other origin. */
  async function open(files, options = {}) {
    const wiki = team();
    const { origin } = await wiki.serve();
    wiki.write(files);
    const { items } = await wiki.publish(
      Object.keys(files).filter((name) => name.endsWith('.md')),
      { viewers: ['민수'] },
    );
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    const strays = [];
    await context.route(
      (url) => url.origin !== origin,
      (route) => {
        strays.push(route.request().url());
        return route.abort();
      },
    );
    const page = await context.newPage();
    await page.goto(await wiki.invite('민수'));
    await page.click('main button');
    await page.waitForSelector('.pages');
    await page.goto(`${origin}/d/${items[0].id}`);
    return { page, strays };
  }

  test('a diagram is drawn for light and for dark, images load, and nothing is asked of another host', async () => {
    const { page, strays } = await open(HANDBOOK);
    const diagram = page.locator('picture.diagram img');
    const drawing = () => diagram.evaluate((image) => decodeURIComponent(image.currentSrc));
    await expect.poll(drawing, { timeout: 30_000 }).toContain('카나리');
    const light = await drawing();
    expect(await page.$$eval('img', (images) => images.map((image) => image.naturalWidth > 0))).toEqual([true, true]);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(drawing).not.toBe(light);
    await page.click('text=되돌리기 절차');
    await page.fill('[name=q]', '리허설');
    await page.press('[name=q]', 'Enter');
    expect(await page.textContent('.snippet mark')).toBe('리허설');
    expect(strays).toEqual([]);
  });

  test('on a phone without script nothing is wider than the screen, and a diagram reads as code', async () => {
    const { page } = await open(HANDBOOK, { viewport: { width: 320, height: 640 }, javaScriptEnabled: false });
    expect(await page.textContent('pre.diagram')).toContain('A[빌드] --> B');
    for (const link of ['text=되돌리기 절차', '.grade', '.account']) {
      await page.click(link);
      await page.waitForLoadState();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });

  test('script in a document, a diagram or an image does nothing, and open tags stay inside the article', async () => {
    const run = 'document.title=`ran`';
    const { page, strays } = await open({
      'pasted.md': [
        `<script>${run}</script>`,
        `<img src="x.svg" onload="${run}"> <a href="javascript:${run}">press</a> <svg onload="${run}"></svg>`,
        '<iframe src="http://127.0.0.1:1/"></iframe><link rel="stylesheet" href="http://127.0.0.1:1/a.css">',
        `~~~mermaid\nflowchart LR\n A["<img src='http://127.0.0.1:1/a.png' onerror='${run}'>"] --> B\n click A "javascript:${run}"\n~~~`,
        '~~~mermaid\nno such diagram\n~~~',
        '</div></article></main><table><tr><td><b><a href="#x">never closed',
      ].join('\n\n'),
      'other.md': '[[pasted]]',
      'x.svg': `<svg xmlns="http://www.w3.org/2000/svg"><script>document.documentElement.id="ran"</script></svg>`,
    });
    await page.waitForSelector('pre[data-problem]:has-text("no such diagram")');
    await page.click('text="press"');
    expect(await page.title()).toBe('pasted');
    expect(await page.$$eval('main > *', (parts) => parts.map((part) => part.localName))).toEqual([
      'header',
      'article',
      'footer',
    ]);
    await page.goto(await page.$eval('img[src*="/files/"]', (image) => image.src));
    expect(await page.getAttribute('svg', 'id')).toBeNull();
    expect(strays).toEqual([]);
  });
});
