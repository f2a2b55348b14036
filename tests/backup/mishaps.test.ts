import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { filler } from '../../bench/corpus/random.mjs';
import { filesUnder } from '../support/home.js';
import { heldIn, scratchRepository } from '../support/repository.js';
import { freePort } from '../support/services.js';

const backUp = async (repo) => (await repo.waybill('backup')).items[0];

test('every file with a secret in its name is held, however many there are', async () => {
  const repo = scratchRepository();
  const fill = filler('names');
  const names = Array.from({ length: 130 }, () => fill('ghp_<a36>.txt'));
  repo.write({ 'plan.md': 'p', ...Object.fromEntries(names.map((name) => [name, 'x'])) });
  expect(Object.keys(repo.saved((await backUp(repo)).ref))).toEqual(['README.md', 'plan.md']);
});

test('a commit that the remote has lost is saved again', async () => {
  const repo = scratchRepository();
  repo.write({ 'plan.md': 'p' });
  await backUp(repo);
  const head = repo.commit({});
  repo.git('push');
  expect((await backUp(repo)).status).toBe('unchanged');
  repo.atRemote('update-ref', 'refs/heads/main', 'main~1');

  const item = await backUp(repo);
  expect(item.status).toBe('done');
  expect(repo.atRemote('rev-list', item.ref)).toContain(head);
  expect((await backUp(repo)).status).toBe('unchanged');
});

test('a folder that becomes a repository keeps its saved files', async () => {
  const repo = scratchRepository();
  repo.write({ 'tool/main.py': 'm' });
  const { ref } = await backUp(repo);
  repo.git('init', 'tool');
  expect(heldIn(await repo.waybill('backup'))).toEqual({ tool: 'a nested repository' });
  expect(repo.saved(ref)['tool/main.py']).toBe('m');
});

test('line endings that git objects to do not stop the backup', async () => {
  const repo = scratchRepository();
  repo.git('config', 'core.autocrlf', 'true');
  repo.git('config', 'core.safecrlf', 'true');
  repo.write({ 'unix.txt': 'a\nb\n' });
  expect(repo.saved((await backUp(repo)).ref)['unix.txt']).toBe('a\nb');
});

test('when the side branch was deleted, a restore does not pass off another branch as the backup', async () => {
  const repo = scratchRepository();
  repo.write({ 'plan.md': 'p' });
  repo.atRemote('update-ref', '-d', (await backUp(repo)).ref);
  const to = join(repo.user, 'restored');
  const receipt = await repo.waybill('backup', 'restore', '.', '--to', to);
  expect(receipt).toMatchObject({ status: 'failed', next: expect.stringContaining('--at: main') });
  expect(existsSync(to)).toBe(false);
});

test.each(['sha1', 'sha256'])('a lost %s repository comes back from a remote at a relative path', async (format) => {
  const repo = scratchRepository();
  const [dir, remote, to] = ['deep/er/notes', 'notes.git', 'restored'].map((name) => join(repo.user, name));
  repo.git('init', '--bare', `--object-format=${format}`, remote);
  repo.git('init', `--object-format=${format}`, dir);
  repo.gitIn(dir, 'remote', 'add', 'origin', relative(dir, remote));
  repo.write({ [relative(repo.dir, join(dir, 'plan.md'))]: 'p' });
  await repo.waybill('backup', dir);
  rmSync(dir, { recursive: true });
  expect((await repo.waybill('backup', 'restore', dir, '--to', to)).status).toBe('done');
  expect(readFileSync(join(to, 'plan.md'), 'utf8')).toBe('p');
});

test("a token in the query of a remote's address is neither shown nor stored", async () => {
  const repo = scratchRepository();
  const token = filler('query')('<a20>');
  const address = `http://127.0.0.1:${await freePort()}/notes.git?private_token=${token}`;
  repo.git('remote', 'set-url', 'origin', address);
  repo.write({ 'plan.md': 'p' });
  const receipts = [
    await repo.waybill('backup'),
    await repo.waybill('backup', 'restore', address, '--to', join(repo.user, 'restored')),
  ];
  expect(receipts.map(({ status }) => status)).toEqual(['failed', 'failed']);
  expect(JSON.stringify([receipts, filesUnder(repo.home)])).not.toContain(token);
});

test('several homes that back up one folder at the same moment each save it whole', async () => {
  const repo = scratchRepository();
  for (let round = 0; round < 4; round++) {
    repo.write({ 'plan.md': `${round}`, 'key.txt': filler(`homes ${round}`)('ghp_<a36>') });
    const runs = ['one', 'two', 'three'].map(
      (name) => repo.launch(['backup', '--json'], { env: { ...repo.env, WAYBILL_HOME: join(repo.user, name) } }).ended,
    );
    for (const { stdout } of await Promise.all(runs)) {
      const { items } = JSON.parse(stdout);
      expect(repo.saved(items[0].ref)).toEqual({ 'README.md': 'hello', 'plan.md': `${round}` });
    }
  }
});

test('a side branch that this repository has lost is fetched, and built on', async () => {
  const repo = scratchRepository();
  repo.write({ 'a.md': 'one' });
  const [first] = (await repo.waybill('backup')).items;
  repo.git('update-ref', '-d', repo.git('for-each-ref', '--format=%(refname)', 'refs/waybill'));
  repo.git('update-ref', '-d', first.ref.replace('heads', 'remotes/origin'));
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('prune');
  expect(() => repo.git('cat-file', '-e', first.id)).toThrow();
  repo.write({ 'a.md': 'two' });
  const [{ id }] = (await repo.waybill('backup')).items;
  expect([repo.saved(id)['a.md'], repo.atRemote('rev-parse', `${id}^`)]).toEqual(['two', first.id]);
});

test("a branch's own upstream gets the backup, and origin is not asked", async () => {
  const repo = scratchRepository();
  repo.git('remote', 'rename', 'origin', 'mine');
  repo.git('remote', 'add', 'origin', `${repo.user}/gone.git`);
  repo.write({ 'a.md': 'one' });
  expect((await repo.waybill('backup')).items).toMatchObject([{ status: 'done', remote: 'mine' }]);
});

test('with core.ignoreStat, the second edit of a file is saved as the first was', async () => {
  const repo = scratchRepository();
  repo.git('config', 'core.ignoreStat', 'true');
  for (const text of ['one', 'one more']) {
    const files = { 'README.md': text, 'new.md': text };
    repo.write(files);
    expect(repo.saved((await repo.waybill('backup')).items[0].id)).toEqual(files);
  }
});

test.each(['snapshot', 'commit'])(
  'in mode %s, the latest backup is the latest whatever the clock said',
  async (mode) => {
    const repo = scratchRepository();
    for (const year of ['2037', '2001']) {
      repo.write({ 'a.md': year });
      repo.git('add', '-A');
      const env = { ...repo.env, GIT_COMMITTER_DATE: `${year}-01-01 12:00` };
      execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '-m', year], {
        cwd: repo.dir,
        env,
      });
      repo.write({ 'b.md': year });
      utimesSync(join(repo.dir, 'b.md'), new Date(year), new Date(year));
      expect((await repo.waybill('backup', '--mode', mode)).status).toBe('done');
      expect((await repo.waybill('backup', '--mode', mode)).status).toBe('unchanged');
    }
    const [{ id }] = (await repo.waybill('backup', 'restore', '.', '--to', '../restored')).items;
    expect(repo.saved(id)).toMatchObject({ 'a.md': '2001', 'b.md': '2001' });
  },
);
