import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { publishRemove } from '../../../src/publish/index.js';
import { ALEX, JIWOO, MINSU } from '../../wiki/team.js';
import { INSTALLED, LOGINS, png, teamOnDokuWiki } from './team.js';

const FILES = { 'plan.md': '# Plan\n\nzebrafish budget\n\n![chart](chart.png)', 'chart.png': png(1) };

async function published(options = {}, viewers = '민수') {
  const user = await teamOnDokuWiki(options);
  user.write(FILES);
  const receipt = await user.publish('plan.md', { viewers });
  expect(receipt).toMatchObject({ status: 'done' });
  const [page] = user.pages();
  const reads = async (login, query = '') =>
    (await (await user.browserOf(login))(`doku.php?id=${page}&do=export_raw${query}`)).text.includes('zebrafish');
  return { ...user, page, reads, namespace: page.replace(/:start$/, ''), url: receipt.items[0].url };
}

describe.runIf(INSTALLED)('who can read a DokuWiki page', () => {
  test('a viewer gets the page, its source, its image, search and the feed, and nobody else gets any', async () => {
    const { browserOf, page, files, url } = await published();
    expect(url).toContain(`/doku.php?id=${page}`);
    async function seenBy(login) {
      const get = await browserOf(login);
      const shows = async (path) => (await get(path)).text.includes('budget');
      return {
        page: await shows(`doku.php?id=${page}`),
        source: await shows(`doku.php?id=${page}&do=export_raw`),
        image: (await get(`lib/exe/fetch.php?media=${files()[0]}`)).status === 200,
        search: await shows('doku.php?do=search&q=zebrafish'),
        feed: await shows('feed.php?content=html&purge=1'),
      };
    }
    const all = (seen) => ({ page: seen, source: seen, image: seen, search: seen, feed: seen });
    expect([await seenBy('minsu'), await seenBy('jiwoo'), await seenBy()]).toEqual([all(true), all(false), all(false)]);
  });

  test('a wiki that names pages by their first heading shows the title to no outsider', async () => {
    const { write, publish, pages, browserOf } = await teamOnDokuWiki({ conf: { useheading: 1, youarehere: 1 } });
    write({ 'plan.md': '# Layoffs\n\n## Layoffs 1\n\n## Layoffs 2' });
    await publish('plan.md', { viewers: '민수' });
    const [page] = pages();
    async function placesShowingIt(login) {
      const get = await browserOf(login);
      const sectok = /name="sectok" value="(\w+)"/.exec((await get('doku.php?id=notes&do=edit')).text)[1];
      const replies = {
        page: await get(`doku.php?id=${page}`),
        index: await get('doku.php?do=index&idx=waybill'),
        link: await get('doku.php?id=notes', { do: 'preview', sectok, wikitext: `[[:${page}]]` }),
      };
      return Object.keys(replies).filter((place) => replies[place].text.includes('Layoffs'));
    }
    expect([await placesShowingIt('minsu'), await placesShowingIt('jiwoo')]).toEqual([['page'], []]);
  });

  test('between any two calls, an outsider sees nothing, and a dropped viewer never sees the new text', async () => {
    const user = await teamOnDokuWiki();
    const [jiwoo, nobody, alex] = await Promise.all(['jiwoo', undefined, 'alex'].map(user.browserOf));
    const seen = new Set();
    user.proxy.after = async (method) => {
      if (!/put|add|del/.test(method)) return;
      for (const [name, get] of Object.entries({ jiwoo, nobody, alex })) {
        for (const page of user.pages())
          for (const [word] of (await get(`doku.php?id=${page}&do=export_raw`)).text.matchAll(/zebrafish|okapi/g))
            seen.add(`${name} ${word}`);
        for (const file of user.files())
          if ((await get(`lib/exe/fetch.php?media=${file}`)).status === 200) seen.add(`${name} ${file}`);
      }
    };
    user.write(FILES);
    await user.publish('plan.md', { viewers: 'leads' });
    const [firstImage] = user.files();
    user.write({ 'plan.md': 'okapi ![](chart.png)', 'chart.png': png(2) });
    expect((await user.publish('plan.md', { viewers: '민수' })).status).toBe('done');
    expect((await publishRemove({ ...user.options, documents: 'plan.md' })).status).toBe('done');
    expect([...seen]).toEqual(['alex zebrafish', `alex ${firstImage}`]);
  });

  test.each([
    ['a person on the namespace', 'NS:* jiwoo 1', JIWOO.email],
    ['a person on the page', 'NS:start jiwoo 2', JIWOO.email],
    ['a group', 'NS:* @user 1', '@user'],
    ['everyone on the page', 'NS:start @ALL 1', '@ALL'],
    ['everyone, beside the rule that closes it', 'NS:* @ALL 1', '@ALL'],
    ['everyone, hidden in the list by a later rule', 'NS:* @ALL 1,NS:* @ALL 0', '@ALL'],
    ['%USER%', 'NS:* %USER% 1', '%USER%'],
    ['%GROUP%', 'NS:start %GROUP% 1', '@user'],
  ])('a rule that someone added for %s is reported, then removed', async (_, added, named) => {
    const { addRules, namespace, reads, verify, publish, rules } = await published();
    const before = rules().sort();
    addRules(...added.replaceAll('NS', namespace).split(','));
    expect(await reads('jiwoo')).toBe(true);
    expect(await verify()).toMatchObject({ status: 'failed', message: expect.stringContaining(named) });
    expect((await publish('plan.md')).status).toBe('done');
    expect([await reads('jiwoo'), await reads('minsu'), rules().sort()]).toEqual([false, true, before]);
  });

  test('a viewer who was shut out or made an editor is a reader again', async () => {
    const { addRules, namespace, verify, publish, rules } = await published({}, 'leads');
    const before = rules().sort();
    for (const rule of [`${namespace}:start alex 0`, `${namespace}:* minsu 8`]) {
      addRules(rule);
      const statuses = [(await verify()).status, (await publish('plan.md')).status];
      expect([statuses, rules().sort()]).toEqual([['failed', 'done'], before]);
    }
  });

  test('rules elsewhere are left alone, and a wildcard that reaches in stops the upload', async () => {
    const { addRules, publish, write, reads, rules, stored } = await published();
    addRules('waybill:* jiwoo 16', 'user:%USER%:* %USER% 16');
    expect([(await publish('plan.md')).status, await reads('jiwoo')]).toEqual(['unchanged', false]);
    addRules('waybill:%USER%:* %USER% 16');
    const before = [rules(), stored('pages')];
    write({ 'plan.md': 'okapi' });
    expect(await publish('plan.md', { force: true })).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('waybill:%USER%:*'),
    });
    expect([rules(), stored('pages')]).toEqual(before);
  });

  test('a wildcard that reaches in does not hold up removal, and gets none of the old text', async () => {
    const user = await teamOnDokuWiki({ logins: ['minsu', 'plan'] });
    user.write(FILES);
    await user.publish('plan.md', { viewers: '민수' });
    const [page] = user.pages();
    const login = page.split(':')[1];
    const users = join(user.wiki.dir, 'conf/users.auth.php');
    writeFileSync(users, readFileSync(users, 'utf8').replace('\nplan:', `\n${login}:`));
    user.addRules('waybill:%USER%:* %USER% 16', 'waybill:* %USER% 1');
    const revision = /\.(\d+)\.txt/.exec(Object.keys(user.stored('attic'))[0])[1];
    const reads = async (query = '') =>
      (await (await user.browserOf(login))(`doku.php?id=${page}&do=export_raw${query}`)).text.includes('zebrafish');
    expect(await reads()).toBe(true);
    expect(await publishRemove({ ...user.options, documents: 'plan.md' })).toMatchObject({
      status: 'done',
      warnings: [expect.stringContaining('old revisions of its images')],
    });
    expect([user.pages(), user.files(), await reads(`&rev=${revision}`)]).toEqual([[], [], false]);
  });

  test('a reader who cannot be removed does not keep the page up', async () => {
    const { proxy, options, pages } = await published();
    const body = '<methodResponse><params><param><value><boolean>1</boolean></value></param></params></methodResponse>';
    proxy.before = (method) => (method === 'plugin.acl.delAcl' ? { status: 200, body } : undefined);
    const remove = () => publishRemove({ ...options, documents: 'plan.md' });
    expect([(await remove()).message, pages()]).toEqual([expect.stringMatching(/old revisions.*minsu/), []]);
    proxy.before = undefined;
    expect((await remove()).status).toBe('done');
  });

  test("a last rule that was saved without a line end is not joined to waybill's", async () => {
    const { wiki, write, publish } = await teamOnDokuWiki();
    const file = join(wiki.dir, 'conf/acl.auth.php');
    writeFileSync(file, '*\t@ALL\t1');
    write(FILES);
    expect((await publish('plan.md', { viewers: '민수' })).status).toBe('done');
    expect(readFileSync(file, 'utf8').split('\n')[0]).toBe('*\t@ALL\t1');
  });

  test.each([
    ['MinSu', 'minsu'],
    ['min.su-kim', 'min.su-kim'],
    ['Min.Su@Example.com', 'min.su_example.com'],
    ['김민수'.normalize('NFD'), '김민수'],
  ])('the account %s is the login %s', async (account, login) => {
    const options = { accounts: { ...LOGINS, [MINSU.email]: account }, logins: [login, 'alex'] };
    const { reads, publish, rules } = await published(options);
    expect([await reads(login), rules().length, (await publish('plan.md')).status]).toEqual([true, 2, 'unchanged']);
    expect((await publish('plan.md', { viewers: 'Alex Rivera' })).items[0].dropped).toEqual([MINSU.email]);
    expect(await reads(login)).toBe(false);
  });

  test('the publishing account can be a viewer, and a superuser who is none is no fault', async () => {
    for (const viewers of ['leads', '민수']) {
      const { verify, rules } = await published({ accounts: { ...LOGINS, [ALEX.email]: 'bot' } }, viewers);
      expect([(await verify()).status, rules().length]).toEqual(['done', 2]);
    }
    const { verify, reads } = await published({ conf: { superuser: '@admin,jiwoo' } });
    expect([(await verify()).status, await reads('jiwoo')]).toEqual(['done', true]);
  });

  test('the controls fail when the wiki lets in a non-viewer, or something serves the page to nobody', async () => {
    const { proxy, verify, stored, namespace, addRules } = await published();
    proxy.before = (method) =>
      method === 'GET' ? { status: 200, body: Object.values(stored('pages'))[0] } : undefined;
    expect((await verify()).items.at(-1)).toMatchObject({ check: 'control', status: 'failed' });
    proxy.before = undefined;
    addRules(`${namespace}:* @user 1`, `${namespace}:* @user 0`);
    expect((await verify()).items.at(-1)).toMatchObject({ status: 'failed', extra: [ALEX.email, JIWOO.email] });
  });

  test('a misspelt login gets no rule that its later holder could use, and does not keep the others out', async () => {
    const user = await teamOnDokuWiki({ accounts: { ...LOGINS, [ALEX.email]: 'alx' } });
    user.write(FILES);
    const [planned, receipt] = [
      await user.publish('plan.md', { viewers: 'leads', dryRun: true }),
      await user.publish('plan.md', { viewers: 'leads' }),
    ];
    expect([planned.warnings[0], receipt.message]).toEqual(Array(2).fill(expect.stringContaining('no user alx')));
    expect([receipt.status, user.rules().map((rule) => rule.split('\t')[1])]).toEqual(['failed', ['@ALL', 'minsu']]);
  });

  test('a login that cannot be looked up, and has no more rights than a stranger, is named in a warning', async () => {
    const { proxy, write, publish } = await teamOnDokuWiki({ logins: ['minsu'] });
    proxy.before = (_method, _body, { url }) => (url.includes('usermanager') ? { status: 403 } : undefined);
    write(FILES);
    expect((await publish('plan.md', { viewers: 'leads' })).warnings).toEqual([
      expect.stringContaining('alex could not be checked'),
    ]);
  });

  test.each([
    ['gives no list', { status: 200, body: '<html>' }],
    ['lists nobody', { status: 200, headers: { 'content-type': 'text/csv' }, body: 'User,Name\n' }],
    ['lists only some', { status: 200, headers: { 'content-type': 'text/csv' }, body: 'User,Name\nbot,Bot\n' }],
  ])('a User Manager that %s keeps no real user out', async (_, reply) => {
    const { proxy, write, publish } = await teamOnDokuWiki();
    proxy.before = (_method, _body, { url }) => (url.includes('usermanager') ? reply : undefined);
    write(FILES);
    expect((await publish('plan.md', { viewers: 'leads' })).status).toBe('done');
  });
});
