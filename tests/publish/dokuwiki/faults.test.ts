import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { publishRemove } from '../../../src/publish/index.js';
import { filesUnder, writeFiles } from '../../support/home.js';
import { serve } from '../../support/server.js';
import { ALEX, MINSU } from '../../wiki/team.js';
import { INSTALLED, LOGINS, png, teamOnDokuWiki } from './team.js';

const FILES = { 'plan.md': '# Plan\n\nfirst ![](a.png)', 'a.png': png(1) };
const FOR_MINSU = { viewers: '민수' };

async function ready(options = {}) {
  const user = await teamOnDokuWiki(options);
  user.write(FILES);
  return { ...user, statusOf: async (more = {}) => (await user.publish('plan.md', { ...FOR_MINSU, ...more })).status };
}

describe.runIf(INSTALLED)('publishing to DokuWiki', () => {
  test.each([
    ['a wiki without access control', { conf: { useacl: 0 } }, 'no access control'],
    ['an account that is no superuser', { target: { user: 'alex' } }, 'may not set access rules'],
    ['an account that may not use the API', { conf: { remoteuser: 'alex' } }, 'may not set access rules'],
    ['a wrong password', { target: { password: 'not-the-one' } }, 'did not sign bot in'],
    ['an API that is off', { conf: { remote: 0 } }, 'switched off'],
    ['plain http to an address that is not loopback', { host: '0.0.0.0' }, 'unencrypted'],
    ['a namespace that the wiki would respell', { target: { namespace: 'Team Docs' } }, 'only a-z'],
  ])('%s is refused before anything is written, and doctor says so', async (_, options, cause) => {
    const { waybill, writes } = await ready(options);
    const refusal = { status: expect.stringMatching(/failed|invalid/), message: expect.stringContaining(cause) };
    expect(await waybill('publish', 'doc', 'plan.md', '--viewers', '민수')).toMatchObject(refusal);
    expect((await waybill('doctor')).items.find(({ target }) => target === 'publish.targets.team')).toMatchObject(
      refusal,
    );
    expect(writes()).toEqual([]);
  });

  test.each([undefined, '@user', '%USER%'])(
    'a viewer whose account is %s stops it before any call',
    async (account) => {
      const { publish, proxy } = await ready({ accounts: { ...LOGINS, [ALEX.email]: account } });
      expect(await publish('plan.md', { viewers: 'leads' })).toMatchObject({
        status: 'invalid',
        message: expect.stringContaining(ALEX.name),
      });
      expect(proxy.calls).toEqual([]);
    },
  );

  test('a rule that does not take hold stops the upload', async () => {
    const { proxy, statusOf, pages, files } = await ready();
    const body = '<methodResponse><params><param><value><boolean>1</boolean></value></param></params></methodResponse>';
    proxy.before = (method) => (method === 'plugin.acl.addAcl' ? { status: 200, body } : undefined);
    expect([await statusOf(), pages(), files()]).toEqual(['failed', [], []]);
  });

  test('the password follows no redirect, is in no output or record, and is not needed for a list', async () => {
    const { waybill, proxy, wiki, home, configure, settings, pages } = await ready({
      target: { namespace: 'team:docs' },
    });
    const receipts = [await waybill('publish', 'doc', 'plan.md', '--viewers', '민수'), await waybill('doctor')];
    expect([pages()[0], JSON.stringify(receipts[1])]).toEqual([
      expect.stringMatching(/^team:docs:\w+:start$/),
      expect.stringContaining('bot may set its access rules'),
    ]);
    const reached = [];
    const elsewhere = await serve((request, response) => response.end(String(reached.push(request.url))));
    proxy.before = () => ({ status: 307, headers: { location: elsewhere.url } });
    receipts.push(await waybill('publish', 'doc', 'plan.md'));
    expect([receipts[2].message, reached]).toEqual([expect.stringContaining('redirects'), []]);
    proxy.before = (_method, _body, { headers }) => ({
      status: 200,
      body: `<methodResponse><fault><value><struct><member><name>faultString</name><value>${headers.authorization}</value></member></struct></value></fault></methodResponse>`,
    });
    receipts.push(await waybill('publish', 'doc', 'plan.md'));

    const team = { ...settings.publish.targets.team, password: `\${UNSET}` };
    configure({ ...settings, publish: { targets: { team } } });
    expect((await waybill('publish', 'list')).items).toMatchObject([{ url: receipts[0].items[0].url }]);
    const written = JSON.stringify([receipts, filesUnder(home)]);
    for (const secret of [wiki.password, btoa(`bot:${wiki.password}`)]) expect(written).not.toContain(secret);
  });

  test('a rerun and a change of viewers alone send no image again, and a rerun writes nothing', async () => {
    const { statusOf, proxy, writes, stored } = await ready();
    await statusOf();
    const before = stored('attic');
    proxy.calls.length = 0;
    expect([await statusOf(), writes(), stored('attic')]).toEqual(['unchanged', [], before]);
    expect([await statusOf({ viewers: 'leads' }), writes()]).toEqual(['done', ['wiki.putPage', 'plugin.acl.addAcl']]);
  });

  test.each(
    ['plugin.acl.addAcl', 'wiki.putAttachment', 'dokuwiki.setLocks', 'wiki.putPage'].flatMap((method) =>
      ['lose request', 'lose reply'].map((fate) => [fate, method]),
    ),
  )('if the network should %s at %s, a rerun ends with one page and one revision', async (fate, lost) => {
    const { statusOf, proxy, pages, files, stored, rules } = await ready();
    proxy.before = (method) => (method === lost ? fate : undefined);
    const isFoundSaved = fate === 'lose reply' && lost === 'wiki.putPage';
    expect(await statusOf()).toBe(isFoundSaved ? 'done' : 'unknown');
    proxy.before = undefined;
    expect([await statusOf(), await statusOf()]).toEqual([isFoundSaved ? 'unchanged' : 'done', 'unchanged']);
    expect([pages(), files(), Object.keys(stored('attic')), [...new Set(rules())]].map(({ length }) => length)).toEqual(
      [1, 1, 1, 2],
    );
  });

  test('one lost reply at each step is made good within the run, and is not taken for an edit', async () => {
    const { statusOf, proxy, write, files, publish, rules } = await ready();
    await statusOf({ viewers: 'leads' });
    const lost = new Set();
    proxy.before = (method) => (lost.has(method) ? undefined : lost.add(method) && 'lose reply');
    write({ 'plan.md': 'second ![](a.png)', 'a.png': png(2) });
    expect(await publish('plan.md', FOR_MINSU)).toMatchObject({ status: 'done', warnings: [] });
    expect([files().length, rules().length]).toEqual([1, 2]);
  });

  test("someone else's page at that id is never taken over, not with --force either", async () => {
    const { publish, statusOf, pageFile, writes } = await ready();
    const { id } = (await publish('plan.md', { ...FOR_MINSU, dryRun: true })).items[0];
    const theirs = pageFile(`waybill:${id}:start`);
    mkdirSync(dirname(theirs), { recursive: true });
    writeFileSync(theirs, 'theirs');
    expect([await statusOf({ force: true }), readFileSync(theirs, 'utf8'), writes()]).toEqual(['failed', 'theirs', []]);
  });

  test('nor is one that someone makes there while it runs', async () => {
    const { statusOf, proxy, wiki, stored } = await ready();
    proxy.before = (method, body) => {
      if (method === 'plugin.acl.addAcl')
        writeFiles(wiki.dir, { [`data/pages/waybill/${/waybill:(\w+)/.exec(body)[1]}/start.txt`]: 'theirs' });
    };
    const statuses = [await statusOf(), await statusOf({ force: true })];
    expect([statuses, Object.values(stored('pages'))]).toEqual([['failed', 'failed'], ['theirs']]);
  });

  test('an edit made while it runs, or an image that someone replaced, is kept', async () => {
    const { statusOf, proxy, write, pages, files, pageFile, wiki, home } = await ready();
    await statusOf();
    const image = join(wiki.dir, 'data/media', files()[0].replaceAll(':', '/'));
    writeFileSync(image, png(9));
    expect([await statusOf(), await statusOf({ force: true }), readFileSync(image)]).toEqual([
      'failed',
      'done',
      png(1),
    ]);
    expect(Object.values(filesUnder(join(home, 'backups/edits')))).toEqual([png(9).toString('latin1')]);

    write({ 'a.png': png(2) });
    proxy.after = (method) => method === 'wiki.putAttachment' && writeFileSync(pageFile(pages()[0]), 'theirs');
    expect([await statusOf(), readFileSync(pageFile(pages()[0]), 'utf8')]).toEqual(['failed', 'theirs']);
  });

  test('nobody can start an edit between the last look and the save, and an open editor stops the save', async () => {
    const { statusOf, publish, proxy, write, pages, browserOf, stored } = await ready({
      conf: { superuser: '@admin,alex' },
    });
    await statusOf();
    const alex = await browserOf('alex');
    const opensEditor = async () => (await alex(`doku.php?id=${pages()[0]}&do=edit`)).text.includes('do[save]');
    const opened = [];
    proxy.before = async (method) => void (method === 'wiki.putPage' && opened.push(await opensEditor()));
    write({ 'plan.md': 'second' });
    expect([await statusOf(), opened, await opensEditor()]).toEqual(['done', [false], true]);
    write({ 'plan.md': 'third' });
    expect([(await publish('plan.md', { force: true })).message, Object.values(stored('pages'))]).toEqual([
      expect.stringContaining("open in the wiki's editor"),
      [expect.stringContaining('second')],
    ]);
  });

  test('an edit that follows a save whose reply was lost is kept, and the page is not left locked', async () => {
    const { statusOf, proxy, write, pages, pageFile, stored } = await ready();
    await statusOf();
    write({ 'plan.md': 'second' });
    proxy.before = (method) => (method === 'wiki.putPage' ? 'lose reply' : undefined);
    proxy.after = (method) => method === 'wiki.putPage' && writeFileSync(pageFile(pages()[0]), 'theirs');
    expect([await statusOf(), Object.values(stored('pages')), stored('locks')]).toEqual(['failed', ['theirs'], {}]);
  });

  test('a rule that is added after the comparison is gone before new text goes up', async () => {
    const { statusOf, proxy, write, pages, addRules, rules } = await ready();
    await statusOf();
    write({ 'plan.md': 'second' });
    let [listings, atSave] = [0, []];
    proxy.before = (method) => {
      if (method === 'plugin.acl.listAcls' && ++listings === 2) addRules(`${pages()[0]} jiwoo 1`);
      if (method === 'wiki.putPage') atSave = rules();
    };
    expect([await statusOf(), atSave.length]).toEqual(['done', 2]);
  });

  test('a page or image deleted at the wiki comes back, whatever template the namespace has', async () => {
    const { statusOf, verify, wiki, pages, pageFile, files } = await ready();
    await statusOf();
    const [page] = pages();
    writeFiles(wiki.dir, { 'data/pages/__template.txt': 'A template' });
    for (const path of [pageFile(page), join(wiki.dir, 'data/media/waybill')]) {
      rmSync(path, { recursive: true });
      expect([(await verify()).status, await statusOf(), files().length]).toEqual(['failed', 'done', 1]);
    }
  });

  test('an image that the document drops is deleted, and removal takes the rest', async () => {
    const { statusOf, write, files, options, rules } = await ready();
    write({ 'plan.md': '![](a.png) ![](b.png)', 'b.png': png(2) });
    expect([await statusOf(), files().length]).toEqual(['done', 2]);
    write({ 'plan.md': '![](b.png)' });
    expect([await statusOf(), files().length]).toEqual(['done', 1]);
    expect((await publishRemove({ ...options, documents: 'plan.md' })).status).toBe('done');
    expect([files(), rules()]).toEqual([[], [expect.stringMatching(/\t@ALL\t0$/)]]);
  });

  test('text that the wiki blocks is a failure, and an image of a kind it does not take is a warning', async () => {
    const { publish, write, wiki, stored } = await ready();
    writeFiles(wiki.dir, { 'conf/wordblock.local.conf': 'first' });
    expect(await publish('plan.md', FOR_MINSU)).toMatchObject({
      status: 'failed',
      next: expect.stringContaining('wordblock'),
    });
    write({ 'plan.md': '![the chart](c.avif)', 'c.avif': '\0\0\0\x1cftypavif' });
    expect(await publish('plan.md', FOR_MINSU)).toMatchObject({
      status: 'done',
      warnings: [expect.stringContaining('c.avif')],
    });
    expect([Object.values(stored('pages'))[0], stored('media')]).toEqual([
      expect.stringContaining('//the chart//'),
      {},
    ]);
  });

  test('documents link to each other by their pages', async () => {
    const { publish, write, pageFile } = await ready();
    write({ 'a.md': '[to b](b.md) [to nothing](c.md)', 'b.md': 'B' });
    const [a, b] = (await publish(['a.md', 'b.md'], FOR_MINSU)).items.map(({ url }) => url.split('=')[1]);
    expect(readFileSync(pageFile(a), 'utf8')).toContain(`[[:${b}|to b]] to nothing`);
  });

  test('a reply with no value in it is not taken for a missing page', async () => {
    const { statusOf, proxy, verify } = await ready();
    await statusOf();
    const body = '<methodResponse><params><param><value><nil/></value></param></params></methodResponse>';
    proxy.before = (method) => (method === 'wiki.getPage' ? { status: 200, body } : undefined);
    expect((await verify()).status).toBe('unknown');
  });

  test('a later API is asked for levels by the call that weighs groups', async () => {
    const { statusOf, proxy, wiki } = await ready();
    proxy.before = async (method, body, { url, headers: { authorization } }) => {
      if (method === 'dokuwiki.getXMLRPCAPIVersion')
        return {
          status: 200,
          body: '<methodResponse><params><param><value><int>14</int></value></param></params></methodResponse>',
        };
      if (method !== 'core.aclCheck') return undefined;
      const sent = { method: 'POST', headers: { authorization }, body: body.replace('core.', 'wiki.') };
      return { status: 200, body: await (await fetch(wiki.url + url, sent)).text() };
    };
    expect([await statusOf({ viewers: MINSU.email }), proxy.calls]).toEqual([
      'done',
      expect.not.arrayContaining(['wiki.aclCheck']),
    ]);
  });
});
