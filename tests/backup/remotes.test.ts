import { randomBytes } from 'node:crypto';
import { chmodSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, writeFiles } from '../support/home.js';
import { scratchRepository } from '../support/repository.js';
import { serveRemote } from './git-server.js';

async function hosted(options = {}) {
  const repo = scratchRepository();
  const url = await serveRemote(repo, options);
  repo.git('remote', 'set-url', 'origin', url);
  repo.write({ 'draft.md': 'private draft' });
  return { ...repo, url };
}

test('a remote that anyone can read gets nothing until the settings name it', async () => {
  const repo = await hosted();
  expect(await repo.waybill('backup')).toMatchObject({
    status: 'needs_approval',
    message: expect.stringContaining('Anyone can read origin'),
  });
  expect(repo.everythingAtRemote()).not.toContain('private draft');
  await repo.waybill('backup', 'add', '.', '--remote', 'origin');
  expect((await repo.waybill('backup')).status).toBe('done');
});

test('an approval lets that one backup go to a public remote', async () => {
  const repo = await hosted();
  expect((await repo.atTerminal('approve', (await repo.waybill('backup')).items[0].approval, '--run')).code).toBe(0);
  expect(repo.everythingAtRemote()).toContain('private draft');
  repo.write({ 'draft.md': 'more' });
  expect((await repo.waybill('backup')).status).toBe('needs_approval');
});

test.each([
  [
    'its address',
    (repo, password) => repo.git('remote', 'set-url', 'origin', repo.url.replace('//', `//bot:${password}@`)),
  ],
  [
    '.netrc',
    (repo, password) => writeFiles(repo.user, { '.netrc': `machine 127.0.0.1 login bot password ${password}` }),
  ],
])('a private remote with its password in %s goes ahead, and the password is kept nowhere', async (_where, signIn) => {
  const password = randomBytes(12).toString('hex');
  const repo = await hosted({ password });
  signIn(repo, password);
  const receipts = [await repo.waybill('backup'), await repo.waybill('backup', 'status')];
  expect(receipts.map(({ status }) => status)).toEqual(['done', 'done']);
  expect(JSON.stringify([receipts, filesUnder(repo.home)])).not.toContain(password);
});

test('a remote that asks for a password fails at once, at a terminal too', async () => {
  const repo = await hosted({ password: randomBytes(12).toString('hex') });
  expect(await repo.atTerminal('backup')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('cannot be reached'),
  });
});

test('a remote that never answers fails in time, and the next run catches up', async () => {
  let silent = true;
  const repo = await hosted({ intercept: () => silent });
  await repo.waybill('backup', 'add', '.', '--remote', 'origin');
  const hung = await repo.launch(['backup'], { env: { ...repo.env, WAYBILL_GIT_TIMEOUT: '0.5' } }).ended;
  expect(hung).toMatchObject({ code: 1, stdout: expect.stringContaining('no answer for 0.5 s') });
  silent = false;
  expect((await repo.waybill('backup')).status).toBe('done');
});

test.each([
  [false, 'done'],
  [true, 'unknown'],
])('a push whose reply is lost is judged by reading back (remote stays down: %s)', async (staysDown, status) => {
  let down = false;
  const repo = await hosted({
    intercept(request) {
      const cut = down || (request.method === 'POST' && request.url.endsWith('git-receive-pack'));
      down = cut && staysDown;
      return cut && request.socket.destroy();
    },
  });
  await repo.waybill('backup', 'add', '.', '--remote', 'origin');
  expect((await repo.waybill('backup')).status).toBe(status);
  down = false;
  expect((await repo.waybill('backup')).status).toBe('unchanged');
  expect((await repo.waybill('backup', 'status')).status).toBe('done');
});

test("the user's own ssh command is used", async () => {
  const repo = scratchRepository();
  writeFiles(repo.user, { ssh: '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n' });
  chmodSync(join(repo.user, 'ssh'), 0o755);
  await repo.waybill('backup', 'add', '.', '--remote', `localhost:${repo.remote}`);
  repo.write({ 'a.md': 'over ssh' });
  expect(
    (
      await repo.launch(['backup'], {
        env: { ...repo.env, GIT_SSH_COMMAND: join(repo.user, 'ssh'), GIT_DIR: '/nowhere', EDITOR: 'vi' },
      }).ended
    ).code,
  ).toBe(0);
  expect(repo.everythingAtRemote()).toContain('over ssh');
});

test('of several push addresses only the first gets the backup', async () => {
  const repo = scratchRepository();
  const mirror = join(repo.user, 'mirror.git');
  repo.git('init', '--bare', mirror);
  repo.git('remote', 'set-url', '--add', 'origin', mirror);
  repo.write({ 'a.md': 'a' });
  expect((await repo.waybill('backup')).status).toBe('done');
  expect(repo.gitIn(mirror, 'for-each-ref')).toBe('');
});

test('status shows a failed run beside the last success and what is unpushed', async () => {
  const repo = scratchRepository();
  expect((await repo.waybill('backup', 'status')).status).toBe('unknown');
  repo.write({ 'a.md': 'a', 'a.bak': 'a' });
  const { id } = (await repo.waybill('backup')).items[0];
  expect((await repo.waybill('backup', 'status')).items).toMatchObject([
    { status: 'done', id, unpushed: { files: 0, commits: 0 }, last_success: expect.any(String) },
    { status: 'held', path: 'a.bak', reason: 'a rollback copy' },
  ]);

  renameSync(repo.remote, `${repo.remote}-away`);
  repo.git('commit', '--allow-empty', '-m', 'more');
  repo.write({ 'a.md': 'b', 'c.md': 'c' });
  await repo.waybill('backup');
  expect(await repo.waybill('backup', 'status')).toMatchObject({
    status: 'failed',
    items: [
      { id, unpushed: { files: 2, commits: 1 }, message: expect.stringContaining('cannot be reached') },
      { status: 'held' },
    ],
  });
});
