import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { heldIn, scratchRepository } from '../support/repository.js';
import { fakeToken } from '../support/secrets.js';

describe.each(['snapshot', 'commit'])('mode %s', (mode) => {
  test('new, changed and deleted files reach the remote, and a rerun writes nothing', async () => {
    const repo = scratchRepository({ 'a.md': 'old', 'gone.md': 'x', '.gitignore': 'build/' });
    repo.write({ 'a.md': 'new', '회의/3월.md': '안건', 'build/out.js': 'ignored' });
    rmSync(join(repo.dir, 'gone.md'));

    const { status, items } = await repo.waybill('backup', '--mode', mode);
    expect(status).toBe('done');
    expect(items).toMatchObject([{ target: repo.dir, remote: 'origin', confirmed: 'read_back', files: 3 }]);
    expect(repo.atRemote('rev-parse', items[0].ref)).toBe(items[0].id);
    expect(repo.saved(items[0].ref)).toEqual({ '.gitignore': 'build/', 'a.md': 'new', '회의/3월.md': '안건' });

    const before = [filesUnder(repo.remote), filesUnder(repo.home)];
    expect(await repo.waybill('backup', '--mode', mode)).toMatchObject({
      status: 'unchanged',
      items: [{ id: items[0].id }],
    });
    expect([filesUnder(repo.remote), filesUnder(repo.home)]).toEqual(before);
  });

  test('only the file with a secret is held, on every run, and its value appears nowhere', async () => {
    const repo = scratchRepository();
    const token = fakeToken();
    repo.write({ 'draft.md': `key: ${token}\n`, 'fine.md': 'fine' });

    const first = await repo.waybill('backup', '--mode', mode);
    const text = await repo.launch(['backup', '--mode', mode]).ended;
    expect(first.status).toBe('done');
    expect(Object.keys(heldIn(first))).toEqual(['draft.md']);
    expect(text).toMatchObject({ code: 0, stdout: expect.stringMatching(/held .*draft\.md: secret on line 1/) });
    expect(Object.keys(repo.saved(first.items[0].ref))).toEqual(['README.md', 'fine.md']);
    expect(JSON.stringify([first, text, filesUnder(repo.home), repo.everythingAtRemote()])).not.toContain(token);
    expect(repo.git('status', '--porcelain', 'draft.md')).toBe('?? draft.md');
  });

  test('a file that gains a secret keeps its last clean version, and goes again once it is clean', async () => {
    const repo = scratchRepository({ 'a.md': 'v1' });
    repo.write({ 'a.md': 'v2', 'b.md': 'v2' });
    await repo.waybill('backup', '--mode', mode);
    repo.write({ 'a.md': `v3 ${fakeToken()}`, 'b.md': `v3 ${fakeToken()}`, 'c.md': 'v3' });
    const { ref } = (await repo.waybill('backup', '--mode', mode)).items[0];
    expect(repo.saved(ref)).toEqual({ 'a.md': 'v2', 'b.md': 'v2', 'c.md': 'v3' });

    repo.write({ 'a.md': 'v4', 'b.md': 'v4' });
    expect(heldIn(await repo.waybill('backup', '--mode', mode))).toEqual({});
    expect(repo.saved(ref)).toEqual({ 'a.md': 'v4', 'b.md': 'v4', 'c.md': 'v3' });
  });

  test('a dry run shows the plan and writes nothing', async () => {
    const repo = scratchRepository();
    repo.write({ 'new.md': 'new', 'draft.md': fakeToken() });
    const before = filesUnder(repo.user);
    const receipt = await repo.waybill('backup', '--mode', mode, '--dry-run');
    expect(receipt).toMatchObject({ status: 'planned', items: [{ files: 1 }, { status: 'held', path: 'draft.md' }] });
    expect(filesUnder(repo.user)).toEqual(before);
  });

  test('a first commit works with no git identity', async () => {
    const repo = scratchRepository(null);
    expect((await repo.waybill('backup', '--mode', mode)).status).toBe('unchanged');
    repo.write({ 'a.md': 'a' });
    const { ref } = (await repo.waybill('backup', '--mode', mode)).items[0];
    expect(repo.saved(ref)).toEqual({ 'a.md': 'a' });
    expect(repo.atRemote('log', '--format=%an', ref)).toBe('waybill');
  });

  test('a clean tree with an unpushed commit is not taken for nothing to do', async () => {
    const repo = scratchRepository();
    const commit = repo.commit({ 'a.md': 'a' });
    const { status, items } = await repo.waybill('backup', '--mode', mode);
    expect(status).toBe('done');
    expect(repo.atRemote('rev-list', items[0].ref)).toContain(commit);
    expect((await repo.waybill('backup', '--mode', mode)).status).toBe('unchanged');
  });
});

test('a snapshot leaves HEAD, the index and the branch alone, and keeps a history', async () => {
  const repo = scratchRepository();
  repo.write({ 'staged.md': 'staged' });
  repo.git('add', 'staged.md');
  const state = () => [
    repo.git('rev-parse', 'HEAD'),
    readFileSync(join(repo.dir, '.git/index')),
    repo.atRemote('rev-parse', 'main'),
  ];
  const before = state();

  const first = (await repo.waybill('backup')).items[0];
  repo.write({ 'staged.md': 'later' });
  const second = (await repo.waybill('backup')).items[0];
  expect(state()).toEqual(before);
  expect(second.ref).toMatch(/^refs\/heads\/waybill\/[^/]+\/work-\w{8}$/);
  expect(repo.atRemote('log', '-1', '--format=%P %s', second.ref)).toMatch(
    new RegExp(`^${first.id} Snapshot of main .*\\[skip ci\\]$`),
  );
});

test("mode commit moves the branch under the user's name, and leaves a clean index", async () => {
  const repo = scratchRepository();
  repo.git('config', 'user.name', '김민수');
  repo.write({ 'README.md': 'changed', 'new.md': 'new' });
  const { ref, id } = (await repo.waybill('backup', '--mode', 'commit')).items[0];
  expect([ref, id]).toEqual(['refs/heads/main', repo.git('rev-parse', 'HEAD')]);
  expect(repo.git('status', '--porcelain', '--branch')).toBe('## main...origin/main');
  expect(repo.git('log', '-1', '--format=%an')).toBe('김민수');
});

test('a plain folder is refused until --init, and then saved in the home', async () => {
  const user = scratchHome();
  user.write({ 'a.md': 'a' });
  expect(await user.waybill('backup')).toMatchObject({ status: 'invalid', next: expect.stringContaining('--init') });
  const { status, items } = await user.waybill('backup', '--init');
  expect(status).toBe('done');
  expect(items[0].summary).toContain('on this machine only');
  expect(items[0].remote.startsWith(join(user.home, 'backups'))).toBe(true);
  expect(existsSync(join(items[0].remote, items[0].ref))).toBe(true);
});

test('a remote that takes the push and drops it is not reported as done', async () => {
  const repo = scratchRepository();
  repo.hook(repo.remote, 'post-receive', 'while read old new ref; do git update-ref -d "$ref"; done');
  repo.write({ 'a.md': 'a' });
  expect(await repo.waybill('backup')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('not at the pushed commit'),
  });
});

test('an unattended run backs up only as backup.repos has it', async () => {
  const repo = scratchRepository();
  repo.write({ 'a.md': 'a' });
  expect((await repo.waybill('backup', '--auto')).status).toBe('needs_approval');
  await repo.waybill('backup', 'add', '.');
  expect((await repo.waybill('backup', '--auto', '--mode', 'commit')).status).toBe('needs_approval');
  expect(repo.atRemote('for-each-ref', '--format=%(refname) %(subject)')).toBe('refs/heads/main first');
  expect((await repo.waybill('backup', '--auto')).status).toBe('done');
});
