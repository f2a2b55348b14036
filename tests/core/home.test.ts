import { appendFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { send } from '../../src/index.js';
import { BIN, filesUnder, scratchHome, start, writeFiles } from '../support/home.js';

const MESSAGE = ['send', '--room', 'outbox', '--text', 'a'];

test('a line end after the key leaves the home the same, and a damaged key stops a delivery', async () => {
  const { waybill, home } = scratchHome();
  await waybill(...MESSAGE);
  appendFileSync(join(home, 'digest.key'), '\r\n');
  expect((await waybill(...MESSAGE)).status).toBe('unchanged');
  writeFileSync(join(home, 'digest.key'), '');
  expect(await waybill(...MESSAGE)).toMatchObject({ status: 'failed', message: expect.stringContaining('digest.key') });
});

test('the log of a ledger that is gone is never paired with a new one', async () => {
  const { waybill, home } = scratchHome();
  writeFiles(home, { 'ledger.db-wal': 'left behind' });
  expect(await waybill(...MESSAGE)).toMatchObject({ status: 'failed', message: expect.stringContaining('-wal') });
  expect(readdirSync(home)).not.toContain('ledger.db');
});

test('a stray file in the inbox is passed over, and a damaged entry hides no other', async () => {
  const { waybill, home } = scratchHome();
  writeFiles(home, { 'ledger.inbox/._a.json': '\0\x05' });
  expect((await waybill('ledger', 'list')).status).toBe('done');
  writeFiles(home, { 'ledger.inbox/a.json': '{"a":1}' });
  expect(await waybill('ledger', 'list')).toMatchObject({
    status: 'done',
    warnings: [expect.stringContaining('a.json')],
  });
});

test('a pipe is read as a file is, up to the same limit', async () => {
  const { env } = scratchHome();
  const sendFrom = (source) =>
    start('bash', ['-c', `"$0" "$1" send --room outbox <(${source})`, process.execPath, BIN], { env }).ended;
  expect((await sendFrom('echo a')).code).toBe(0);
  const { code, stdout, stderr } = await sendFrom('yes');
  expect([code, stdout + stderr]).toEqual([2, expect.stringContaining('limit of 1 MiB')]);
});

test('an attachment with the longest name reaches the outbox', async () => {
  const { waybill, write, home } = scratchHome();
  const names = ['1', '2'].map((end) => `${'가'.repeat(82)}${end}.txt`);
  write(Object.fromEntries(names.map((name, index) => [name, `file ${index}`])));
  expect((await waybill(...MESSAGE, '--attach', names[0], '--attach', names[1])).status).toBe('done');
  expect(Object.values(filesUnder(join(home, 'outbox'))).sort()).toEqual(['a\n', 'file 0', 'file 1']);
});

test('a program that sends in a loop keeps no more files open, and sees a home that was replaced', async () => {
  const { options, home } = scratchHome();
  const status = async () => (await send({ ...options, room: 'outbox', text: 'a' })).status;
  await status();
  const before = readdirSync('/dev/fd').length;
  for (let round = 0; round < 40; round++) await status();
  expect(readdirSync('/dev/fd').length).toBeLessThan(before + 5);
  renameSync(home, `${home}.old`);
  expect([await status(), await status()]).toEqual(['done', 'unchanged']);
});
