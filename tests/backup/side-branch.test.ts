import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/home.js';
import { scratchRepository } from '../support/repository.js';

const SIDE = /^refs\/heads\/waybill\//;
const commitMode = async (repo) => (await repo.waybill('backup', '--mode', 'commit')).items[0];

test('when the remote has moved on, the work goes to the side branch, and the given command brings it back', async () => {
  const repo = scratchRepository();
  const theirs = repo.pushFromElsewhere({ 'theirs.md': 't' });
  const mine = repo.commit({ 'mine.md': 'm' });
  repo.write({ 'README.md': 'edited' });

  const item = await commitMode(repo);
  expect(item).toMatchObject({
    status: 'done',
    ref: expect.stringMatching(SIDE),
    diverted: 'main has moved on at origin',
  });
  expect(repo.saved(item.ref)).toEqual({ 'README.md': 'edited', 'mine.md': 'm' });
  expect([repo.atRemote('rev-parse', 'main'), repo.git('rev-parse', 'HEAD')]).toEqual([theirs, mine]);
  expect((await commitMode(repo)).status).toBe('unchanged');

  repo.git('config', 'user.name', 'Test');
  repo.git('config', 'user.email', 'test@example.com');
  execSync(item.next.slice(item.next.indexOf('git ')), { env: repo.env, stdio: 'ignore' });
  expect(await commitMode(repo)).toMatchObject({ status: 'done', ref: 'refs/heads/main' });
  expect(repo.saved('main')).toEqual({ 'README.md': 'edited', 'mine.md': 'm', 'theirs.md': 't' });
});

test('a half-done merge is saved as it stands, and is not committed', async () => {
  const repo = scratchRepository();
  repo.git('switch', '-c', 'other');
  repo.commit({ 'README.md': 'theirs' });
  repo.git('switch', 'main');
  const head = repo.commit({ 'README.md': 'ours' });
  expect(() => repo.git('merge', 'other')).toThrow();
  const index = readFileSync(join(repo.dir, '.git/index'));

  const item = await commitMode(repo);
  expect(item).toMatchObject({ ref: expect.stringMatching(SIDE), diverted: 'a merge is in progress' });
  expect(repo.saved(item.ref)['README.md']).toContain('<<<<<<<');
  expect([repo.git('rev-parse', 'HEAD'), readFileSync(join(repo.dir, '.git/index'))]).toEqual([head, index]);
});

test('a detached HEAD goes to the side branch', async () => {
  const repo = scratchRepository();
  repo.git('switch', '--detach');
  repo.write({ 'a.md': 'a' });
  expect(await commitMode(repo)).toMatchObject({
    status: 'done',
    ref: expect.stringMatching(SIDE),
    diverted: 'HEAD is detached',
  });
});

test("another program's index.lock is left alone, and the work is still saved", async () => {
  const repo = scratchRepository();
  const lock = join(repo.dir, '.git/index.lock');
  writeFileSync(lock, '');
  repo.write({ 'a.md': 'a' });
  const item = await commitMode(repo);
  expect([repo.saved(item.ref)['a.md'], item.ref, existsSync(lock)]).toEqual(['a', expect.stringMatching(SIDE), true]);
  rmSync(lock);
  expect((await commitMode(repo)).ref).toBe('refs/heads/main');
});

test('a protected branch diverts the backup, and a remote that refuses everything fails it', async () => {
  const repo = scratchRepository();
  repo.hook(repo.remote, 'update', 'test "$1" != refs/heads/main');
  repo.write({ 'a.md': 'a' });
  const item = await commitMode(repo);
  expect([repo.saved(item.ref)['a.md'], item.diverted]).toEqual([
    'a',
    expect.stringContaining('refused the push to main'),
  ]);
  expect((await commitMode(repo)).status).toBe('unchanged');

  repo.hook(repo.remote, 'update', 'echo over quota; exit 1');
  repo.write({ 'a.md': 'b' });
  expect(await commitMode(repo)).toMatchObject({ status: 'failed', message: expect.stringContaining('over quota') });
});

test("the user's pre-push hook is obeyed, even a silent one", async () => {
  const repo = scratchRepository();
  repo.hook(join(repo.dir, '.git'), 'pre-push', 'exit 1');
  repo.write({ 'a.md': 'a' });
  expect((await repo.waybill('backup')).status).toBe('failed');
});

test('a branch that tracks main is pushed under its own name', async () => {
  const repo = scratchRepository();
  repo.git('switch', '-c', '기능', '--track', 'origin/main');
  repo.write({ 'a.md': 'a' });
  expect((await commitMode(repo)).ref).toBe('refs/heads/기능');
  expect(repo.saved('main')).toEqual({ 'README.md': 'hello' });
});

test('two clones with one name never share a side branch', async () => {
  const repo = scratchRepository();
  const twin = join(repo.user, 'elsewhere/work');
  repo.git('clone', repo.remote, twin);
  repo.write({ 'a.md': 'here' });
  writeFiles(twin, { 'a.md': 'there' });
  const { items } = await repo.waybill('backup', '.', twin);
  expect(items.map(({ ref }) => repo.saved(ref)['a.md'])).toEqual(['here', 'there']);
});
