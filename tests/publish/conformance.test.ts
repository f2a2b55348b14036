import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { publishRemove, verifyDoc } from '../../src/publish/index.js';
import { filesButVerdicts } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { ALEX, JIWOO, MINSU, SETTINGS } from '../wiki/team.js';
import { TARGETS } from './all-targets.js';

describe.each(TARGETS)('$name', ({ start }) => {
  async function published() {
    const user = await start();
    user.write({ 'plan.md': '# 계획\n\nfirst' });
    const { status, items } = await user.publish('plan.md', { viewers: '민수,Alex Rivera' });
    expect([status, user.readers()]).toEqual(['done', [ALEX.email, MINSU.email]]);
    const statusOf = async (options = {}) => (await user.publish('plan.md', options)).status;
    return { ...user, first: items[0], statusOf, verify: async () => (await verifyDoc(user.options)).status };
  }

  test('a rerun writes nothing, and new text and fewer viewers keep the address', async () => {
    const { waybill, publish, write, readers, text, home } = await start();
    write({ 'plan.md': '# 계획' });
    const [first] = (await waybill('publish', 'doc', 'plan.md', '--viewers', 'leads')).items;
    const before = filesButVerdicts(home);
    const receipts = [await waybill('publish', 'doc', 'plan.md'), await waybill('verify', 'doc')];
    expect([...receipts.map(({ status }) => status), filesButVerdicts(home)]).toEqual(['unchanged', 'done', before]);
    write({ 'plan.md': '# Renamed\n\nsecond' });
    expect((await publish('plan.md', { viewers: '민수' })).items).toMatchObject([
      { status: 'done', confirmed: 'read_back', url: first.url, added: [], dropped: [ALEX.email] },
    ]);
    expect([readers(), text()]).toEqual([[MINSU.email], expect.stringContaining('second')]);
  });

  test('other viewers for the one text that it has had keep the address', async () => {
    const { publish, first, readers } = await published();
    expect((await publish('plan.md', { viewers: '민수,박지우' })).items).toMatchObject([
      { status: 'done', confirmed: 'read_back', url: first.url, added: [JIWOO.email], dropped: [ALEX.email] },
    ]);
    expect(readers()).toEqual([JIWOO.email, MINSU.email]);
  });

  test('a new viewer is served no earlier text', async () => {
    const { statusOf, write, servedTo } = await published();
    write({ 'plan.md': '# 계획\n\nsecond' });
    expect([await statusOf(), await statusOf({ viewers: 'leads,박지우' })]).toEqual(['done', 'done']);
    const served = await servedTo(JIWOO);
    expect([served.includes('first'), served.includes('second')]).toEqual([false, true]);
  });

  test('a page that is otherwise up to date follows one that it links to when that comes or moves', async () => {
    const { write, publish, options } = await start();
    const statusesAfter = async (files) => {
      write(files);
      return [(await publish('.')).status, (await verifyDoc(options)).status, (await publish('.')).status];
    };
    const naming = (viewers, text) => `---\nviewers: [${viewers}]\n---\n${text}`;
    for (const files of [
      { 'a.md': naming('leads', '[b](b.md)') },
      { 'b.md': naming('민수', 'first') },
      { 'b.md': naming('leads', 'second') },
    ])
      expect(await statusesAfter(files)).toEqual(['done', 'done', 'unchanged']);
  });

  test('a dry run, an unattended run and a secret change nothing', async () => {
    const { statusOf, write, readers, text } = await published();
    const [before, viewers] = [[readers(), text()], '박지우'];
    expect([await statusOf({ viewers, dryRun: true }), await statusOf({ viewers, auto: true })]).toEqual([
      'planned',
      'needs_approval',
    ]);
    write({ 'plan.md': fakeToken() });
    expect([await statusOf({ viewers }), readers(), text()]).toEqual(['invalid', ...before]);
  });

  test("someone's edit is kept while readers are removed, and an approval of that does not fit --force", async () => {
    const { statusOf, publish, atTerminal, edit, readers, text } = await published();
    edit('theirs');
    const narrow = { viewers: '민수', auto: true };
    await atTerminal('approve', (await publish('plan.md', narrow)).items[0].approval);
    expect([await statusOf({ ...narrow, force: true }), await statusOf(narrow)]).toEqual(['needs_approval', 'failed']);
    expect([readers(), text()]).toEqual([[MINSU.email], 'theirs']);
    expect([await statusOf({ force: true }), text()]).toEqual(['done', expect.stringContaining('first')]);
  });

  test('when every viewer has left, the next publish closes it to them', async () => {
    const { statusOf, verify, configure, settings, readers } = await published();
    configure({ ...settings, people: [JIWOO], grades: {} });
    expect([await verify(), await statusOf(), await verify()]).toEqual(['failed', 'done', 'done']);
    expect(readers().filter((email) => email !== SETTINGS.me)).toEqual([]);
  });

  test('a checkout with earlier front matter lets nobody back in', async () => {
    const { write, publish, readers, dir } = await start();
    const naming = (viewers) => `---\nviewers: [${viewers}]\n---\nText`;
    write({ 'old/a.md': naming('민수, 박지우'), 'new/a.md': naming('민수') });
    for (const clone of ['old', 'new'])
      for (const args of [
        ['init', '-q'],
        ['remote', 'add', 'origin', 'https://example.com/team/notes'],
      ])
        execFileSync('git', args, { cwd: join(dir, clone) });
    await publish('old/a.md');
    await publish('new/a.md');
    expect(await publish('old/a.md')).toMatchObject({
      status: 'invalid',
      message: expect.stringContaining(JIWOO.email),
    });
    expect(readers()).toEqual([MINSU.email]);
    write({ 'new/a.md': naming('민수, 박지우') });
    expect([(await publish('new/a.md')).status, readers()]).toEqual(['done', [JIWOO.email, MINSU.email]]);
  });

  test('a folder names the page of a file that has left it, until that is taken down', async () => {
    const { write, publish, first, dir, options, text } = await published();
    write({ 'other.md': 'Other' });
    rmSync(join(dir, 'plan.md'));
    const warnings = async () => (await publish('.', { viewers: '민수' })).warnings;
    expect(await warnings()).toEqual([expect.stringContaining(`waybill publish remove ${first.id}`)]);
    expect((await publishRemove({ ...options, documents: first.id })).status).toBe('done');
    expect([await warnings(), text()]).toEqual([[], expect.not.stringContaining('first')]);
  });
});
