import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesUnder, writeFiles } from '../support/home.js';
import { heldIn, scratchRepository } from '../support/repository.js';
import { fakeToken } from '../support/secrets.js';

test('rollback copies, huge files, nested repositories and secret names are held, and look-alikes are not', async () => {
  const repo = scratchRepository();
  const token = fakeToken();
  const copies = ['a.bak', 'a.md.orig', 'a.md~', 'config.bak-20270101', 'B.BAK', 'a.bak.1', 'plan_bak_20270101.md'];
  const fine = ['bakery.md', 'original.md', 'backup.md', 'a.bak.md'];
  repo.write(
    Object.fromEntries(
      [...copies, ...fine, 'huge.bin', 'empty/x', 'full/x', `${token}.txt`].map((name) => [name, 'x']),
    ),
  );
  truncateSync(join(repo.dir, 'huge.bin'), 100 * 2 ** 20 + 1);
  repo.git('-C', 'empty', 'init');
  repo.git('-C', 'full', 'init');
  repo.git('-C', 'full', 'commit', '--allow-empty', '-m', 'x');

  const receipt = await repo.waybill('backup');
  expect(receipt.status).toBe('done');
  expect(heldIn(receipt)).toEqual({
    ...Object.fromEntries(copies.map((name) => [name, 'a rollback copy'])),
    'huge.bin': 'over 100 MiB',
    empty: 'a nested repository',
    full: 'a nested repository',
    '[redacted].txt': expect.stringContaining('secret in its name'),
  });
  expect(Object.keys(repo.saved(receipt.items[0].ref)).sort()).toEqual(['README.md', ...fine].sort());
  expect(JSON.stringify(filesUnder(repo.home))).not.toContain(token);
});

describe.each(['snapshot', 'commit'])('in mode %s, an unpushed commit', (mode) => {
  test.each([
    ['in a file', (repo, token) => repo.commit({ 'key.txt': token, 'committed.md': 'c' })],
    ['in its message', (repo, token) => repo.commit({ 'committed.md': 'c' }, `use ${token}`)],
    ['in a file name', (repo, token) => repo.commit({ [`dir/${token}`]: 'x', 'committed.md': 'c' })],
    [
      'in a file that a later commit removed',
      (repo, token) => {
        repo.commit({ 'key.txt': token, 'committed.md': 'c' });
        rmSync(join(repo.dir, 'key.txt'));
        repo.commit({});
      },
    ],
  ])('with a secret %s stays here, and the clean work is saved', async (_where, plant) => {
    const repo = scratchRepository();
    const token = fakeToken();
    const pushed = repo.git('rev-parse', 'HEAD');
    plant(repo, token);
    const head = repo.git('rev-parse', 'HEAD');
    repo.write({ 'loose.md': 'l' });

    const receipt = await repo.waybill('backup', '--mode', mode);
    const { ref } = receipt.items[0];
    expect(receipt.status).toBe('done');
    expect(Object.values(heldIn(receipt)).join()).toContain('unpushed commit');
    expect(repo.saved(ref)).toEqual({ 'README.md': 'hello', 'committed.md': 'c', 'loose.md': 'l' });
    expect([
      repo.atRemote('rev-parse', `${ref}^@`),
      repo.atRemote('rev-parse', 'main'),
      repo.git('rev-parse', 'HEAD'),
    ]).toEqual([pushed, pushed, head]);
    expect((await repo.waybill('backup', '--mode', mode)).status).toBe('unchanged');
    expect(JSON.stringify([receipt, repo.everythingAtRemote(), filesUnder(repo.home)])).not.toContain(token);

    repo.git('reset', '--hard', pushed);
    const after = await repo.waybill('backup', '--mode', mode);
    expect([after.items[0].ref, heldIn(after)]).toEqual([mode === 'commit' ? 'refs/heads/main' : ref, {}]);
  });
});

test('a stale remote-tracking ref does not vouch for a commit that the remote lacks', async () => {
  const repo = scratchRepository();
  const token = fakeToken();
  repo.git('update-ref', 'refs/remotes/origin/main', repo.commit({ 'key.txt': token }));
  expect(Object.keys(heldIn(await repo.waybill('backup')))).toEqual(['key.txt']);
  expect(repo.everythingAtRemote()).not.toContain(token);
});

test('what the remote already has is not held against later work, even when the remote has moved on', async () => {
  const repo = scratchRepository({ 'old.txt': fakeToken() });
  repo.pushFromElsewhere({ 'theirs.md': 't' });
  const commit = repo.commit({ 'mine.md': 'm' });
  const receipt = await repo.waybill('backup');
  expect(heldIn(receipt)).toEqual({});
  expect(repo.atRemote('rev-list', receipt.items[0].ref)).toContain(commit);
});

test('the blob is screened, not the file: a filter that adds a secret is caught', async () => {
  const repo = scratchRepository({ '.gitattributes': '*.cfg filter=stamp -diff' });
  repo.git('config', 'filter.stamp.clean', `cat; echo ${fakeToken()}`);
  repo.write({ 'app.cfg': 'clean on disk\n', 'a.md': 'a' });
  expect(Object.keys(heldIn(await repo.waybill('backup')))).toEqual(['app.cfg']);
});

test.each([false, true])(
  'a held file keeps the version committed after the last snapshot (pushed: %s)',
  async (pushed) => {
    const repo = scratchRepository({ 'a.md': 'v1' });
    repo.write({ 'a.md': 'v2' });
    await repo.waybill('backup');
    repo.commit({ 'a.md': 'v3' });
    if (pushed) repo.git('push');
    repo.write({ 'a.md': `v4 ${fakeToken()}` });
    expect(repo.saved((await repo.waybill('backup')).items[0].ref)).toEqual({ 'a.md': 'v3' });
  },
);

test('tags and their messages do not go along', async () => {
  const repo = scratchRepository();
  repo.git('config', 'push.followTags', 'true');
  repo.commit({ 'a.md': 'a' });
  repo.git('tag', '-a', 'v1', '-m', fakeToken());
  await repo.waybill('backup', '--mode', 'commit');
  expect(repo.atRemote('tag')).toBe('');
});

test('a link is saved as a link and never followed, and a pipe blocks nothing', async () => {
  const repo = scratchRepository({ pipe: 'was a file' });
  writeFiles(repo.user, { 'outside.txt': fakeToken() });
  symlinkSync('../outside.txt', join(repo.dir, 'link'));
  rmSync(join(repo.dir, 'pipe'));
  execFileSync('mkfifo', [join(repo.dir, 'pipe')]);
  const receipt = await repo.waybill('backup');
  expect(repo.saved(receipt.items[0].ref)).toEqual({ link: '../outside.txt', pipe: 'was a file' });
  expect(heldIn(receipt)).toEqual({ pipe: 'not a regular file' });
});

test("exclusions, an agent's logins and transcripts, and waybill's own records are left out", async () => {
  const repo = scratchRepository();
  const env = { ...repo.env, WAYBILL_HOME: join(repo.dir, 'wb') };
  const kept = [
    '.claude/CLAUDE.md',
    '.claude/projects/app/memory/note.md',
    '.claude/skills/a/SKILL.md',
    'metadata/a.md',
  ];
  const left = [
    '.claude/.credentials.json',
    '.claude/history.jsonl',
    '.claude/projects/app/1.jsonl',
    '.codex/auth.json',
    'data/big.csv',
    'wb/.env',
  ];
  repo.write(Object.fromEntries([...kept, ...left].map((name) => [name, '#'])));
  await repo.launch(['backup', 'add', '.', '--exclude', 'data/'], { env }).ended;
  const receipt = JSON.parse((await repo.launch(['backup', '--json'], { env }).ended).stdout);
  expect(Object.keys(repo.saved(receipt.items[0].ref)).sort()).toEqual(
    ['README.md', 'wb/waybill.yaml', ...kept].sort(),
  );
});

test('a file that becomes ignored leaves the next snapshot, and one added by force stays in', async () => {
  const repo = scratchRepository();
  repo.write({ 'private.md': 'p', 'forced.log': 'f' });
  await repo.waybill('backup');
  repo.write({ '.gitignore': 'private.md\n*.log' });
  repo.git('add', '-f', 'forced.log');
  expect(Object.keys(repo.saved((await repo.waybill('backup')).items[0].ref))).toEqual([
    '.gitignore',
    'README.md',
    'forced.log',
  ]);
});
