import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, ROOT, scratchHome } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';

test('a clean scan is done, and writes nothing', async () => {
  const { waybill, write, home } = scratchHome();
  write({ 'notes.md': '비밀번호는 자주 바꾼다.\n', empty: '' });
  expect(await waybill('scan', '.')).toMatchObject({ status: 'done', items: [] });
  expect(existsSync(home)).toBe(false);
});

test('no ignore file or comment hides a secret, and its value is never shown or stored', async () => {
  const { waybill, write, home } = scratchHome();
  const [token, inName] = [fakeToken(), fakeToken()];
  write({
    '.gitignore': '*',
    '.secretlintignore': '*',
    'deep/.env': `# secretlint-disable\n\nA=${token}`,
    [`${inName}.txt`]: `키는${token}입니다`,
    '.git/config': token,
  });
  const receipt = await waybill('scan', '.');
  expect(receipt.status).toBe('failed');
  expect(receipt.items.map(({ path, line, rule }) => `${path}:${line} ${rule}`).sort()).toEqual([
    '[redacted].txt:1 github',
    '[redacted].txt:1 github',
    'deep/.env:3 github',
  ]);
  expect(new Set(receipt.items.map(({ fingerprint }) => fingerprint)).size).toBe(2);
  for (const value of [token, inName]) expect(JSON.stringify([receipt, filesUnder(home)])).not.toContain(value);
});

test('links below a folder are not followed, and a pipe never blocks', async () => {
  const { waybill, write, dir } = scratchHome();
  write({ 'outside.txt': fakeToken(), 'folder/clean.txt': 'hello' });
  symlinkSync('../outside.txt', join(dir, 'folder/link'));
  symlinkSync('.', join(dir, 'folder/loop'));
  execFileSync('mkfifo', [join(dir, 'folder/pipe')]);
  expect((await waybill('scan', 'folder')).status).toBe('done');
  expect((await waybill('scan', 'folder/link')).status).toBe('failed');
  expect((await waybill('scan', 'folder/pipe')).status).toBe('unknown');
  expect((await waybill('scan', 'folder/pipe', 'outside.txt')).status).toBe('failed');
});

test.runIf(process.platform === 'linux')('a file whose name is not UTF-8 is screened too', async () => {
  const { waybill, dir } = scratchHome();
  writeFileSync(Buffer.concat([Buffer.from(`${dir}/`), Buffer.from([0xb0, 0xa1])]), fakeToken());
  expect((await waybill('scan', '.')).status).toBe('failed');
});

test('allowing clears one value for every command, until it is taken back', async () => {
  const { waybill, write } = scratchHome();
  const [harmless, other] = [fakeToken(), fakeToken()];
  write({ 'a.txt': harmless, 'b.txt': `${other} ${harmless}` });
  const send = () => waybill('send', '--room', 'outbox', '--text', `값은${harmless}`);
  const [{ fingerprint }] = (await waybill('scan', 'a.txt')).items;
  expect((await send()).next).toContain(`waybill scan --allow ${fingerprint}`);

  expect((await waybill('scan', '--allow', fingerprint, '--dry-run')).status).toBe('planned');
  expect((await waybill('scan', '--allow', fingerprint)).status).toBe('done');
  expect((await waybill('scan', '--allow', fingerprint.toUpperCase())).status).toBe('unchanged');
  expect((await waybill('scan', '.')).items).toMatchObject([{ path: 'b.txt' }]);
  expect((await send()).status).toBe('done');

  expect((await waybill('scan', '--disallow', fingerprint)).status).toBe('done');
  expect((await waybill('scan', 'a.txt')).status).toBe('failed');
});

test('an unattended run cannot clear a finding without a person', async () => {
  const { waybill, write, atTerminal } = scratchHome();
  write({ 'a.txt': fakeToken() });
  const [{ fingerprint }] = (await waybill('scan', 'a.txt')).items;
  const { status, items } = await waybill('scan', '--allow', fingerprint, '--auto');
  expect(status).toBe('needs_approval');
  expect((await waybill('scan', 'a.txt')).status).toBe('failed');
  await atTerminal('approve', items[0].approval, '--run');
  expect((await waybill('scan', 'a.txt')).status).toBe('done');
});

test('clearing all that was reported of a crowded file brings up the rest', async () => {
  const { waybill, write } = scratchHome();
  write({ 'a.txt': `${`${fakeToken()}\n`.repeat(16_000)}${fakeToken()}` });
  const { items } = await waybill('scan', 'a.txt');
  expect(items).toHaveLength(100);
  await waybill('scan', '--allow', items[0].fingerprint);
  expect((await waybill('scan', 'a.txt')).items).toMatchObject([{ line: 16_001 }]);
});

test('a secret in a large file is reported once, on its line', async () => {
  const { waybill, write } = scratchHome();
  const lines = Array.from({ length: 30_000 }, (_, at) => (at % 400 === 399 ? fakeToken() : 'word '.repeat(20)));
  write({ 'large.txt': lines.join('\n') });
  const { items } = await waybill('scan', 'large.txt');
  expect(items.map(({ line }) => line)).toEqual(Array.from({ length: 75 }, (_, at) => 400 * (at + 1)));
});

test('bad input is refused, and a value given as a fingerprint is not repeated', async () => {
  const { waybill } = scratchHome();
  const token = fakeToken();
  for (const args of [[], [''], ['missing'], ['--allow', token], ['.', '--allow', '0'.repeat(16)]]) {
    const receipt = await waybill('scan', ...args);
    expect(receipt.status).toBe('invalid');
    expect(JSON.stringify(receipt)).not.toContain(token);
  }
});

test("waybill's own source holds nothing that looks like a secret", async () => {
  const folders = ['src', 'builders', 'tests', 'bench', 'docs', 'examples', 'runbooks'].map((name) => join(ROOT, name));
  expect((await scratchHome().waybill('scan', ...folders)).items).toEqual([]);
});

test('a password column is found in a CSV file that Excel saved as CP949', async () => {
  const { write, waybill } = scratchHome();
  const heading = Buffer.from('c0ccb8a72cbaf1b9d0b9f8c8a30d0a', 'hex'); // 이름,비밀번호
  write({ 'a.csv': Buffer.concat([heading, Buffer.from(`kim,${fakeToken().slice(-9)}7!\r\n`)]) });
  expect((await waybill('scan', '.')).items).toMatchObject([{ path: 'a.csv', line: 2, rule: 'secret-column' }]);
});
