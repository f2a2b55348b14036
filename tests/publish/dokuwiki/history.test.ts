import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { publishRemove } from '../../../src/publish/index.js';
import { writeFiles } from '../../support/home.js';
import { ALEX, MINSU } from '../../wiki/team.js';
import { INSTALLED, png, teamOnDokuWiki } from './team.js';

/** The wiki keeps one revision a second. */
const nextSecond = () => sleep(1020 - (Date.now() % 1000));

async function published(text = 'zebrafish ![](a.png)', viewers = '민수', conf = {}) {
  const user = await teamOnDokuWiki({ conf });
  user.write({ 'a.png': png(1) });
  async function say(text, options = {}) {
    user.write({ 'plan.md': `# Plan\n\n${text}\n` });
    const receipt = await user.publish('plan.md', options);
    return { ...receipt, page: receipt.items[0].url.split('=')[1] };
  }
  const { page } = await say(text, { viewers });
  const opens = async (login, id) => (await (await user.browserOf(login))(`doku.php?id=${id}`)).text;
  return { ...user, say, page, opens };
}

describe.runIf(INSTALLED)("a DokuWiki page's old revisions", () => {
  test('a new viewer gets none, and the old link leads an old viewer on', async () => {
    const { say, page, write, files, servedTo, opens, verify, writes, proxy } = await published();
    const oldImage = files()[0].split(':').at(-1);
    await nextSecond();
    write({ 'a.png': png(2) });
    expect(await say('okapi ![](a.png)')).toMatchObject({ page, warnings: [] });
    expect(await say('okapi ![](a.png)', { viewers: 'leads', dryRun: true })).toMatchObject({
      page,
      warnings: [expect.stringContaining('new link')],
    });
    const moved = await say('okapi ![](a.png)', { viewers: 'leads' });
    expect(moved).toMatchObject({
      status: 'done',
      page: page.replace(':start', '-2:start'),
      warnings: [expect.stringContaining('new link')],
      items: [{ added: [ALEX.email] }],
    });
    const earlier = new RegExp(`zebrafish[^]*image \\S+${oldImage}`);
    expect(await servedTo('minsu')).toMatch(earlier);
    expect(await servedTo('alex')).toMatch(/okapi[\s\S]*image /);
    expect(await servedTo('alex')).not.toMatch(new RegExp(`zebrafish|${oldImage}`));
    expect(await opens('minsu', page)).toContain(`href="/doku.php?id=${moved.page}"`);
    proxy.calls.length = 0;
    expect([(await say('okapi ![](a.png)')).status, (await verify()).status, writes()]).toEqual([
      'unchanged',
      'done',
      [],
    ]);
  });

  test('each page that it left loses whoever is dropped, for good, and goes when it is taken down', async () => {
    const { say, page, servedTo, opens, options, pages, files, rules } = await published();
    await say('okapi', { viewers: 'leads' });
    const third = await say('quokka', { viewers: 'leads,박지우' });
    expect([pages().length, await opens('minsu', page)]).toEqual([3, expect.stringContaining(third.page)]);
    expect((await say('quokka', { viewers: 'Alex Rivera' })).items[0].dropped).toContain(MINSU.email);
    expect(await servedTo('minsu')).toBe('');
    expect(await say('quokka', { viewers: 'leads' })).toMatchObject({ status: 'done', page: third.page });
    expect(await servedTo('minsu')).not.toMatch(/zebrafish|okapi|moved/);

    expect((await publishRemove({ ...options, documents: 'plan.md' })).status).toBe('done');
    expect([pages(), files(), rules()]).toEqual([[], [], Array(3).fill(expect.stringMatching(/\t@ALL\t0$/))]);
    expect(await say('tapir', { viewers: 'leads' })).toMatchObject({ page: page.replace(':start', '-4:start') });
    for (const login of ['minsu', 'alex', 'jiwoo', undefined])
      expect(await servedTo(login)).not.toMatch(/zebrafish|okapi|quokka|image/);
  });

  test('a page that none of its viewers keeps is taken down when the document leaves it', async () => {
    const { say, pages, files, servedTo } = await published();
    const { page, warnings } = await say('okapi', { viewers: '박지우' });
    expect([pages(), files(), warnings]).toEqual([[page], [], [expect.stringMatching(/with a new link\.$/)]]);
    expect([await servedTo('minsu'), await servedTo('jiwoo')]).toEqual(['', expect.not.stringContaining('zebrafish')]);
  });

  test('a rule that someone sets on a page that it left is reported, then removed, also for a viewer', async () => {
    const { say, page, addRules, verify, servedTo } = await published();
    await nextSecond();
    await say('okapi', { viewers: 'leads' });
    addRules(`${page.replace('start', '*')} alex 1`);
    expect([await servedTo('alex'), (await verify()).message]).toEqual([
      expect.stringContaining('zebrafish'),
      expect.stringContaining(`alex at ${page}`),
    ]);
    expect([(await say('okapi')).status, await servedTo('alex')]).toEqual([
      'done',
      expect.not.stringContaining('zebrafish'),
    ]);
  });

  test('it keeps its link when they differ only by the grade, or by what was added at the end', async () => {
    const { say, page } = await published('one ![](a.png)', '민수', { recent: 2 });
    await nextSecond();
    await say('one ![](a.png)\n\n둘');
    await nextSecond();
    expect(await say('one ![](a.png)\n\n둘', { viewers: 'leads' })).toMatchObject({ page, warnings: [] });
    const last = await say('one ![](a.png)\n\n둘\n\nthree', { viewers: 'leads,박지우' });
    expect(last).toMatchObject({ status: 'done', page, warnings: [] });
  });

  test('it keeps its link when they differ only by where its links lead', async () => {
    const { say, page, write, publish } = await published('See [the budget](b.md): it is new.');
    await nextSecond();
    write({ 'b.md': 'B' });
    await publish('.', { viewers: '민수' });
    expect(await say('See [the budget](b.md): it is new.', { viewers: 'leads' })).toMatchObject({
      status: 'done',
      page,
    });
  });

  test('it keeps its link for a viewer whose rule was deleted, but not for one who missed a text', async () => {
    const { say, page, wiki, servedTo } = await published('zebrafish', 'leads');
    await nextSecond();
    await say('okapi');
    const file = `${wiki.dir}/conf/acl.auth.php`;
    writeFileSync(file, readFileSync(file, 'utf8').replace(/.*alex.*\n/, ''));
    expect(await say('okapi')).toMatchObject({ status: 'done', page });
    await say('quokka', { viewers: '민수' });
    await nextSecond();
    await say('okapi');
    expect((await say('okapi', { viewers: 'leads' })).status).toBe('done');
    expect(await servedTo('alex')).not.toContain('quokka');
  });

  test.each([
    [
      'an edit of theirs that --force replaced',
      async ({ pageFile, page, say }) => {
        writeFileSync(pageFile(page), 'zebrafish');
        await nextSecond();
        await say('okapi', { force: true });
      },
    ],
    [
      'a revision far down the list',
      async ({ say }) => {
        for (const text of ['zebrafish', 'okapi']) await say(text).then(nextSecond);
        await say('okapi', { viewers: '민수,owner@example.com' });
      },
    ],
    [
      'a text that someone deleted',
      async ({ pageFile, page, say }) => {
        await say('zebrafish').then(nextSecond);
        rmSync(pageFile(page));
      },
    ],
    [
      'a page that someone put beside it',
      ({ wiki, page }) => writeFiles(wiki.dir, { [`data/pages/waybill/${page.split(':')[1]}/notes.txt`]: 'zebrafish' }),
    ],
    [
      'an image of a publish that failed',
      async ({ proxy, say }) => {
        proxy.before = (method) => (method === 'wiki.putPage' ? { status: 403 } : undefined);
        await say('![](a.png)');
        proxy.before = undefined;
        await say('okapi');
      },
    ],
    [
      'a text that was meant for them, in a publish that failed before they were let in',
      async ({ proxy, say }) => {
        proxy.before = (_method, body) => (/addAcl.*alex/.test(body) ? { status: 403 } : undefined);
        await say('okapi\n\nzebrafish', { viewers: 'leads' }).then(nextSecond);
        proxy.before = undefined;
      },
    ],
  ])('a new viewer does not get %s', async (_, meanwhile) => {
    const user = await published('okapi', '민수', { recent: 2 });
    await nextSecond();
    await meanwhile(user);
    expect((await user.say('okapi', { viewers: 'leads' })).status).toBe('done');
    const [old, newcomer] = [await user.servedTo('minsu'), await user.servedTo('alex')];
    expect([old, newcomer]).toEqual([expect.stringMatching(/zebrafish|image/), expect.stringContaining('okapi')]);
    expect(newcomer).not.toMatch(/zebrafish|image/);
  });
});
