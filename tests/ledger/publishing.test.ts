import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runCommand } from '../../src/core/index.js';
import { sharedLedger } from '../../src/ledger/index.js';
import { teamOnDrive } from '../publish/drive/team.js';
import { scratchHome } from '../support/home.js';
import { hasPostgres, onServer, postgresSettings } from '../support/postgres.js';

const people = ['minsu', 'alex'].map((name) => ({ name, email: `${name}@example.com` }));

function machine(settings, { clone = false } = {}) {
  const home = scratchHome({ people, ...settings });
  home.write({ 'plan.md': '# Plan\n\nText' });
  if (clone)
    for (const args of ['init -q', 'remote add origin https://git.example.com/team/notes.git'])
      execFileSync('git', args.split(' '), { cwd: home.dir, env: home.env });
  return {
    ...home,
    publish: (...args) => home.waybill('publish', 'doc', ...args),
    async join(shared) {
      home.configure({ people, ...settings, ...shared });
      const moved = await home.waybill('ledger', 'move');
      expect(moved.status).toBe('done');
      return moved;
    },
  };
}

describe.skipIf(!hasPostgres)('publishing on a shared ledger', () => {
  test('one path on two machines is two documents, and a dry run shows the id that each gets', async () => {
    const shared = await postgresSettings();
    const [a, b] = [machine(shared), machine(shared)];
    const path = join(a.dir, 'plan.md');
    const first = await a.publish(path, '--viewers', 'minsu');
    expect((await b.publish(path)).message).toContain('no viewers yet');
    expect((await b.waybill('publish', 'remove', path)).status).toBe('invalid');
    const planned = await b.publish(path, '--viewers', 'alex', '--dry-run');
    const second = await b.publish(path, '--viewers', 'alex');
    expect(second).toMatchObject({ status: 'done', items: [{ id: planned.items[0].id }] });
    expect(second.items[0].id).not.toBe(first.items[0].id);
    expect(await a.publish(path)).toMatchObject({ status: 'unchanged', items: [{ viewers: ['minsu@example.com'] }] });
  });

  test("a repository's file is one document, and readers left in another machine's wiki are reported", async () => {
    const shared = await postgresSettings();
    const [a, b] = [machine(shared, { clone: true }), machine(shared, { clone: true })];
    const { items } = await a.publish('plan.md', '--viewers', 'minsu,alex');
    expect((await b.waybill('verify', 'doc', 'plan.md')).status).toBe('unknown');
    expect((await b.waybill('publish', 'remove', '.')).status).toBe('failed');
    expect(await b.publish('plan.md')).toMatchObject({ status: 'done', items: [{ id: items[0].id }] });

    const stillOpen = { status: 'failed', message: expect.stringContaining('still open to alex@example.com') };
    expect(await b.publish('plan.md', '--viewers', 'minsu')).toMatchObject({ items: [{ status: 'done' }, stillOpen] });
    expect(await b.waybill('verify', 'doc')).toMatchObject(stillOpen);
    expect(await a.publish('plan.md')).toMatchObject({ status: 'done', items: [{ dropped: ['alex@example.com'] }] });
    expect((await b.waybill('verify', 'doc')).status).toBe('done');
  });

  test('homes that share later, are restored elsewhere or stop sharing keep their pages and addresses', async () => {
    const shared = await postgresSettings();
    const [a, b, restored] = [machine({}), machine({}), machine({})];
    const path = join(a.dir, 'plan.md');
    const kept = async (one, viewer) => {
      const [{ url, viewers }] = (await one.publish(path, '--viewers', viewer)).items;
      await one.join(shared);
      return { status: 'unchanged', items: [{ url, viewers }] };
    };
    const [onA, onB] = [await kept(a, 'minsu'), await kept(b, 'alex')];
    expect([await a.publish(path), await b.publish(path)]).toMatchObject([onA, onB]);
    cpSync(b.home, restored.home, { recursive: true });
    expect(await restored.publish(path)).toMatchObject(onB);
    expect((await restored.waybill('verify', 'doc', onB.items[0].url)).status).toBe('done');
    await restored.waybill('ledger', 'move', '--back');
    restored.configure({ people });
    expect(await restored.publish(path)).toMatchObject(onB);
  });

  test('a document that two machines published for different viewers has to be given them again', async () => {
    const shared = await postgresSettings();
    const [a, b] = [machine({}, { clone: true }), machine({}, { clone: true })];
    await Promise.all([a.publish('plan.md', '--viewers', 'minsu'), b.publish('plan.md', '--viewers', 'alex')]);
    await a.join(shared);
    expect((await b.join(shared)).warnings).toEqual([expect.stringContaining('other viewers')]);
    expect((await a.publish('plan.md')).status).toBe('invalid');
  });

  test('a run that loses its connection while it holds the lock goes no further, and the lock is free', async () => {
    const shared = await postgresSettings();
    const [a, b] = [machine(shared), machine(shared)];
    const locked = (one, work) =>
      runCommand('test', one.options, async (run) => {
        const ledger = await sharedLedger(run);
        await ledger.exclusively('publishing', 300, () => work(ledger));
        return { status: 'done', items: [] };
      });
    const receipt = await locked(a, async (ledger) => {
      expect((await locked(b, async () => undefined)).message).toContain('Another machine');
      await onServer(
        shared.ledger.url,
        "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'waybill' and datname = current_database()",
      );
      expect((await locked(b, async () => undefined)).status).toBe('done');
      await ledger.now();
    });
    expect(receipt).toMatchObject({ status: 'failed', message: expect.stringContaining('connection was lost') });
  });

  test('machines that publish one document at once make one Google Doc, with the readers of one of them', async () => {
    const [team, shared] = [await teamOnDrive(), await postgresSettings()];
    const settings = { ...parse(readFileSync(join(team.home, 'waybill.yaml'), 'utf8')), ...shared };
    const receipts = await Promise.all(
      ['minsu', 'alex', 'jiwoo'].map((name) => {
        const one = machine({}, { clone: true });
        cpSync(team.home, one.home, { recursive: true });
        one.configure(settings);
        Object.assign(one.env, { ...team.env, HOME: one.user });
        return one.publish('plan.md', '--to', 'gdocs', '--viewers', `${name}@example.com`);
      }),
    );
    expect(receipts.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
    expect(team.drive.docs).toHaveLength(1);
    expect(team.drive.readersOf(team.drive.docs[0]).filter((email) => !email.startsWith('owner'))).toHaveLength(1);
  });
});
