import { chmodSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { filesUnder } from '../support/home.js';
import { googleUser } from './person.js';

test('a login asks for the narrowest scope, is stored for the user alone, shows no secret, and reruns unchanged', async () => {
  const { service, startLogin, waybill, loginFile, home } = await googleUser();
  const { address, ended, output } = await startLogin();
  await fetch(address);
  expect(await ended).toMatchObject({ status: 'done', items: [{ scopes: ['drive.file'] }] });
  expect([...service.grants.values()]).toEqual(['https://www.googleapis.com/auth/drive.file']);
  expect(statSync(loginFile).mode & 0o777).toBe(0o600);
  for (const secret of service.secrets) expect(output.stdout + output.stderr).not.toContain(secret);

  const before = filesUnder(home);
  expect((await waybill('login', 'google')).status).toBe('unchanged');
  expect(filesUnder(home)).toEqual(before);
});

test('the browser is opened on the consent page, and a client file saved with a BOM works', async () => {
  const { service, launch, env, dir, write } = await googleUser({ folder: 'made-by-hand' });
  write({
    browser: `#!${process.execPath}\nfetch(process.argv[2]);`,
    'client.json': `\uFEFF${service.clientFile}\r\n`,
  });
  chmodSync(join(dir, 'browser'), 0o755);
  const args = ['login', 'google', '--client', 'client.json', '--scope', 'gmail.send', '--json'];
  const { stdout } = await launch(args, { env: { ...env, BROWSER: join(dir, 'browser') } }).ended;
  expect(JSON.parse(stdout)).toMatchObject({ status: 'done', items: [{ scopes: ['drive', 'gmail.send'] }] });
});

test('over SSH the pasted address finishes the login, and answers to another sign-in do not', async () => {
  const { startLogin } = await googleUser();
  const { address, child, output, ended } = await startLogin();
  const back = (await fetch(address, { redirect: 'manual' })).headers.get('location');
  const stale = back.replace(/state=\w+/, 'state=earlier');
  expect((await fetch(stale)).status).toBe(400);
  child.stdin.write(`${stale}\n`);
  await vi.waitUntil(() => output.stderr.includes('not the answer'), { timeout: 10_000 });
  child.stdin.write(` "${back.replace('http://', '')}"\r\n`);
  expect((await ended).status).toBe('done');
});

test.each([
  [{ untick: 'gmail.send' }, 'not given for gmail.send'],
  [{ decline: true }, 'access_denied'],
])('a consent with %j fails and stores nothing', async (choice, cause) => {
  const { service, login, loginFile } = await googleUser();
  Object.assign(service, choice);
  expect(await login('--scope', 'gmail.send')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(cause),
  });
  expect(existsSync(loginFile)).toBe(false);
});

test('a login that nobody finishes ends by itself', async () => {
  const { ended } = await (await googleUser()).startLogin('--timeout', '0.2');
  expect(await ended).toMatchObject({ status: 'failed', message: expect.stringContaining('Nobody finished') });
});

test('signing in again replaces a login that has expired or is damaged', async () => {
  const { service, login, loginFile } = await googleUser();
  await login();
  service.grants.clear();
  expect((await login()).status).toBe('done');
  writeFileSync(loginFile, '{"format');
  expect((await login()).status).toBe('done');
});

test('a dry run, an unattended run and a wrong file neither ask Google nor store a login', async () => {
  const { service, waybill, write, loginFile } = await googleUser();
  write({
    'web.json': '{"web":{}}',
    'key.json': JSON.stringify(service.account),
    'cut.json': service.clientFile.slice(0, -3),
  });
  const login = (...flags) => waybill('login', 'google', '--no-browser', '--client', ...flags);
  const [dry, unattended, web, key, cut] = await Promise.all([
    login('client.json', '--dry-run'),
    login('client.json', '--auto'),
    login('web.json'),
    login('key.json'),
    login('cut.json'),
  ]);
  expect([dry.status, unattended.status]).toEqual(['planned', 'needs_approval']);
  expect(web).toMatchObject({ status: 'invalid', message: expect.stringContaining('Web application') });
  expect(key).toMatchObject({ status: 'invalid', message: expect.stringContaining('GOOGLE_APPLICATION_CREDENTIALS') });
  expect(cut).toMatchObject({ status: 'invalid', message: expect.stringContaining('is not valid JSON') });
  expect(service.requests).toEqual([]);
  expect(existsSync(loginFile)).toBe(false);
});

test('logout revokes and deletes, but not in a dry run or unattended', async () => {
  const { service, login, waybill, loginFile } = await googleUser();
  await login();
  expect((await waybill('logout', 'google', '--dry-run')).status).toBe('planned');
  expect((await waybill('logout', 'google', '--auto')).status).toBe('needs_approval');
  expect([service.grants.size, existsSync(loginFile)]).toEqual([1, true]);
  expect((await waybill('logout', 'google')).status).toBe('done');
  expect([service.grants.size, existsSync(loginFile)]).toEqual([0, false]);
  expect((await waybill('logout', 'google')).status).toBe('unchanged');
});

test.each([
  [503, 'backend_error', 'unknown', 'may not be revoked'],
  [400, 'invalid_request', 'failed', 'was not revoked'],
  [400, 'invalid_token', 'done', 'revoked at Google'],
])('logout deletes the login when revoking answers %i %s, and says %s', async (code, error, status, words) => {
  const { service, login, waybill, loginFile } = await googleUser();
  await login();
  service.fault = () => [code, { error }];
  const receipt = await waybill('logout', 'google');
  expect(receipt.status).toBe(status);
  expect(receipt.message ?? receipt.items[0].summary).toContain(words);
  expect(existsSync(loginFile)).toBe(false);
});
