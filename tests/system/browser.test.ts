import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../../src/core/index.js';
import { openBrowser, pageAddress, withPage } from '../../src/system/index.js';
import { scratchDir, scratchHome } from '../support/home.js';
import { needs } from '../support/programs.js';
import { serve } from '../support/server.js';

const processesNaming = (text) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text));

test('without a browser the verdict is unknown and says how to get one, and bad input is still invalid', async () => {
  const { waybill, write, env } = scratchHome();
  write({ 'a.html': '', 'a.md': '' });
  env.WAYBILL_BROWSER = 'no-such-browser';
  const receipt = await waybill('verify', 'page', 'a.html');
  expect(receipt).toMatchObject({ status: 'unknown', next: expect.stringContaining('apt install chromium') });
  for (const given of ['b.html', 'a.md', '.', 'ftp://a/b']) {
    expect((await waybill('verify', 'page', given)).status).toBe('invalid');
  }
});

test('a system that refuses the sandbox is named as the cause', async () => {
  const { waybill, write, env, dir } = scratchHome();
  write({ 'a.html': '', browser: '#!/bin/sh\necho "No usable sandbox!" >&2\nexit 1\n' });
  env.WAYBILL_BROWSER = join(dir, 'browser');
  chmodSync(env.WAYBILL_BROWSER, 0o755);
  const receipt = await waybill('verify', 'page', 'a.html');
  expect(receipt).toMatchObject({ status: 'unknown', message: expect.stringContaining('start its sandbox') });
});

test('every feature that Playwright switches off stays off', async () => {
  const { waybill, write, env, dir } = scratchHome();
  write({ 'a.html': '', browser: '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.args"\nexit 1\n' });
  env.WAYBILL_BROWSER = join(dir, 'browser');
  chmodSync(env.WAYBILL_BROWSER, 0o755);
  await waybill('verify', 'page', 'a.html');
  const lists = readFileSync(join(dir, 'browser.args'), 'utf8').match(/(?<=^--disable-features=).*/gm);
  expect(lists).toHaveLength(2);
  expect(lists[1].split(',')).toEqual(expect.arrayContaining(lists[0].split(',')));
});

describe.skipIf(!needs('chromium', 'google-chrome'))('with a browser', { timeout: 120_000 }, () => {
  test('a run has one, which outlives a script that never returns and ends with the run', async () => {
    const { options, write } = scratchHome();
    write({ 'a.html': '<title>a</title>' });
    const browsers = new Set();
    const receipt = await runCommand('test', options, async (run) => {
      const address = pageAddress(run, 'a.html');
      browsers.add(await openBrowser(run));
      const hung = withPage(run, address, { totalMs: 2000 }, (page) => page.evaluate('for (;;);'));
      await expect(hung).rejects.toThrow('could not be measured in 2 s');
      expect(await withPage(run, address, {}, (page) => page.title())).toBe('a');
      browsers.add(await openBrowser(run));
      return { items: [] };
    });
    expect(receipt.message).toBeUndefined();
    expect([...browsers].map((browser) => browser.isConnected())).toEqual([false]);
  });

  test('it asks for nothing but the page', async () => {
    const { url } = await serve((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>a'));
    const { waybill, write, env, dir } = scratchHome();
    const flags = `--log-net-log=${dir}/net.json '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'`;
    write({ browser: `#!/bin/sh\nexec ${needs('chromium', 'google-chrome')} "$@" ${flags}\n` });
    env.WAYBILL_BROWSER = join(dir, 'browser');
    chmodSync(env.WAYBILL_BROWSER, 0o755);
    expect((await waybill('verify', 'page', url)).status).toBe('done');
    const asked = readFileSync(join(dir, 'net.json'), 'utf8').match(/(?<="url":"https?:\/\/)[^/:"]+/g);
    expect([...new Set(asked)].filter((host) => host !== 'nowhere.invalid')).toEqual(['127.0.0.1']);
  });

  test.each(['SIGINT', 'SIGTERM'])('%s leaves no process and no profile', async (signal) => {
    const asked = [];
    const { url } = await serve((request) => asked.push(request.url));
    const { launch, env } = scratchHome();
    env.TMPDIR = scratchDir();
    const { child, ended } = launch(['verify', 'page', url]);
    await expect.poll(() => asked, { timeout: 60_000 }).not.toEqual([]);
    expect(processesNaming(env.TMPDIR)).not.toEqual([]);
    child.kill(signal);
    expect((await ended).code).toBeGreaterThan(128);
    await expect.poll(() => processesNaming(env.TMPDIR), { timeout: 30_000 }).toEqual([]);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });
});
