import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { scratchRepository } from '../support/repository.js';

async function backedUpTwice() {
  const repo = scratchRepository();
  repo.write({ 'notes/a.md': 'v1' });
  const first = (await repo.waybill('backup')).items[0];
  repo.write({ 'notes/a.md': 'v2' });
  await repo.waybill('backup');
  const restore = (to, ...args) => repo.waybill('backup', 'restore', '.', '--to', `../${to}`, ...args);
  return { ...repo, first, restore, files: (to) => filesUnder(join(repo.user, to)) };
}

test('the latest or an earlier backup comes back, and nothing is overwritten', async () => {
  const { restore, files, first } = await backedUpTwice();
  expect([(await restore('new')).status, (await restore('new')).status]).toEqual(['done', 'unchanged']);
  expect(files('new')).toEqual({ 'README.md': 'hello\n', 'notes/a.md': 'v2' });
  for (const [at, text] of [
    [first.id.slice(0, 10), 'v1'],
    ['HEAD~1', 'v1'],
    ['2099-01-01', 'v2'],
  ]) {
    await restore(at, '--at', at);
    expect(files(at)['notes/a.md']).toBe(text);
  }
  for (const args of [
    ['new', '--at', 'HEAD~1'],
    ['x', '--at', '2001-01-01'],
    ['x', '--at', '0227-01-31'],
    ['x', '--at', 'nothing'],
  ])
    expect((await restore(...args)).status).toBe('invalid');
  expect(files('new')['notes/a.md']).toBe('v2');
});

test('a subfolder that is gone, with its repository, comes back from the remote', async () => {
  const repo = await backedUpTwice();
  await repo.waybill('backup', 'notes');
  rmSync(repo.dir, { recursive: true });
  expect((await repo.launch(['backup', 'restore', 'work/notes', '--to', 'back'], { cwd: repo.user }).ended).code).toBe(
    0,
  );
  expect(repo.files('back')).toEqual({ 'a.md': 'v2' });
});

test("on a new machine the remote's address is enough, and it never guesses between two backups", async () => {
  const repo = await backedUpTwice();
  const { waybill, dir } = scratchHome();
  await waybill('backup', 'restore', `file://${repo.remote}`, '--to', 'back');
  expect(filesUnder(join(dir, 'back'))['notes/a.md']).toBe('v2');
  await repo.waybill('backup', 'notes');
  expect(await waybill('backup', 'restore', repo.remote, '--to', 'other')).toMatchObject({
    status: 'invalid',
    next: expect.stringContaining('--at'),
  });
});

test.runIf(process.platform === 'linux')(
  'a place that takes no new folder is refused, not tried for ever',
  async () => {
    const repo = scratchRepository();
    await repo.waybill('backup');
    const refusal = { status: 'failed', message: 'No folder can be made in /proc.' };
    expect(await repo.waybill('backup', 'restore', '.', '--to', '/proc/x/y')).toMatchObject(refusal);
    const env = { ...repo.env, WAYBILL_HOME: '/proc/x/y' };
    expect(JSON.parse((await repo.launch(['backup', '--json'], { env }).ended).stdout)).toMatchObject(refusal);
  },
);

test.each(['2099-01-31 오후 3시', '2099-02-30'])('--at %s is refused, not guessed at', async (at) => {
  const repo = scratchRepository();
  await repo.waybill('backup');
  const receipt = await repo.waybill('backup', 'restore', '.', '--to', '../restored', '--at', at);
  expect(receipt).toMatchObject({ status: 'invalid', message: '--at is not a time.' });
});
