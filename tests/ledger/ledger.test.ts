import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test, vi } from 'vitest';
import { send } from '../../src/index.js';
import { openStore } from '../../src/system/index.js';
import { ROOT, scratchDir, scratchHome, start } from '../support/home.js';
import { LEDGERS } from '../support/postgres.js';

function onLedger(home, sql) {
  const database = new DatabaseSync(join(home, 'ledger.db'));
  try {
    return database.prepare(sql).all();
  } finally {
    database.close();
  }
}

test.each([
  ['newer', (home) => onLedger(home, 'pragma user_version = 999'), 'has format 999'],
  ['corrupt', (home) => writeFileSync(join(home, 'ledger.db'), 'not a database, '.repeat(500)), 'cannot be used'],
  ['emptied', (home) => writeFileSync(join(home, 'ledger.db'), ''), 'it is empty'],
])('a ledger that is %s stops a delivery and is left untouched', async (_name, spoil, cause) => {
  const { waybill, home } = scratchHome();
  await waybill('send', '--room', 'outbox', '--text', 'first');
  spoil(home);
  const before = readFileSync(join(home, 'ledger.db'));
  expect(await waybill('send', '--room', 'outbox', '--text', 'second')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining(cause),
  });
  expect(readFileSync(join(home, 'ledger.db')).equals(before)).toBe(true);
  expect(readdirSync(join(home, 'outbox/outbox'))).toHaveLength(1);
});

test('a migration keeps what was stored, and one that fails changes nothing', async () => {
  const path = join(scratchDir(), 'store.db');
  const open = (...migrations) => openStore(path, { label: 'The store', migrations, runbook: 'ledger-unreadable' });
  const first = "create table notes (text text); insert into notes values ('kept')";
  (await open(first)).close();
  await expect(open(first, 'delete from notes; not sql')).rejects.toThrow('cannot be used');
  const store = await open(first, 'alter table notes add column added integer not null default 7');
  expect(store.query('select * from notes')).toEqual([{ text: 'kept', added: 7 }]);
  store.close();
  await expect(open(first)).rejects.toThrow('has format 2');
});

describe.each(LEDGERS)('$name', ({ settings }) => {
  test('after kill -9 at any moment the ledger is whole, and every message is in the outbox once', async () => {
    const { home, env, options } = scratchHome(await settings());
    const loop = `const { send } = require(${JSON.stringify(join(ROOT, 'dist/index.cjs'))});
    (async () => { for (let n = 0; ; n++) { await send({ room: 'outbox', text: 'message ' + n }); console.log(n); } })();`;
    let last = 0;
    for (let round = 0; round < 6; round++) {
      const { child, output, ended } = start(process.execPath, ['-e', loop], { env });
      await vi.waitFor(() => expect(output.stdout).toContain(`${last + 2}\n`), { timeout: 20_000, interval: 5 });
      await sleep(round * 3);
      child.kill('SIGKILL');
      last = Number((await ended).stdout.trim().split('\n').at(-1));
    }
    expect(['done', 'unchanged']).toContain(
      (await send({ ...options, room: 'outbox', text: `message ${last + 1}` })).status,
    );
    expect(onLedger(home, 'pragma integrity_check')).toEqual([{ integrity_check: 'ok' }]);
    expect(readdirSync(join(home, 'outbox/outbox')).filter((name) => name.endsWith('.md'))).toHaveLength(last + 2);
  });

  test('calls that run at once in one process do not block each other', async () => {
    const { options, home } = scratchHome(await settings());
    const receipts = await Promise.all(
      Array.from({ length: 10 }, (_, n) => send({ ...options, room: 'outbox', text: `message ${n % 5}` })),
    );
    expect(receipts.map(({ status }) => status).sort()).toEqual([
      ...Array(5).fill('done'),
      ...Array(5).fill('unchanged'),
    ]);
    expect(statSync(home).mode & 0o777).toBe(0o700);
  });

  test('of eight processes that meet an empty ledger with one message, one sends it', async () => {
    const { waybill, home } = scratchHome(await settings());
    const receipts = await Promise.all(
      Array.from({ length: 8 }, () => waybill('send', '--room', 'outbox', '--text', '배포 완료')),
    );
    expect(receipts.map(({ status }) => status).sort()).toEqual(['done', ...Array(7).fill('unchanged')]);
    expect(readdirSync(join(home, 'outbox/outbox'))).toHaveLength(1);
  });
});

test('with ledger.url set, nothing is sent on the strength of the local ledger', async () => {
  const { waybill, home } = scratchHome({ ledger: { url: '' } });
  expect((await waybill('send', '--room', 'outbox', '--text', 'a')).status).toBe('invalid');
  expect(readdirSync(home)).not.toContain('outbox');
});
