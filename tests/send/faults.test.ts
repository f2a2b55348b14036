import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { startWebhook } from './stand-ins/webhook.js';

const NEVER = new Promise(() => undefined);

async function setUp(send = {}) {
  const service = await startWebhook();
  const user = scratchHome({ rooms: { ops: service.room }, send });
  return { ...user, service, send: (...args) => user.waybill('send', '--room', 'ops', '--text', '배포 완료', ...args) };
}

test.each([400, 404, 301, 307, 308])(
  'HTTP %i is failed, and a rerun sends under the same idempotency key',
  async (status) => {
    const { service, send } = await setUp();
    service.next({ status });
    expect([(await send()).status, (await send()).status]).toEqual(['failed', 'done']);
    expect(service.messages).toEqual(['배포 완료']);
    expect(new Set(service.keys).size).toBe(1);
  },
);

test.each([
  ['a hang-up', { hangsUp: true }],
  ['a time-out', { until: NEVER }],
  ['HTTP 500', { status: 500, keeps: true }],
  ['HTTP 302', { status: 302, keeps: true }],
])('%s is unknown, and is never sent again unasked', async (_name, answer) => {
  const { service, send } = await setUp({ timeout_seconds: 1, window_hours: 0 });
  service.next(answer);
  expect(await send()).toMatchObject({ status: 'unknown', next: expect.stringContaining('ledger resolve') });
  expect([(await send()).status, (await send('--key', 'new')).status]).toEqual(['unknown', 'needs_approval']);
  expect(service.messages).toEqual(['배포 완료']);
});

test('a run killed in mid-request leaves it unknown, until a person settles it', async () => {
  const { service, send, launch, waybill } = await setUp();
  service.next({ until: NEVER, keeps: false });
  const { child, ended } = launch(['send', '--room', 'ops', '--text', '배포 완료']);
  await vi.waitFor(() => expect(service.keys).toHaveLength(1), 10_000);
  child.kill('SIGKILL');
  await ended;

  const { status, items } = await send();
  expect(status).toBe('unknown');
  const resolve = (...args) => waybill('ledger', 'resolve', items[0].delivery, ...args);
  expect((await resolve()).status).toBe('invalid');
  expect((await resolve('--not-sent', '--auto')).status).toBe('needs_approval');
  expect([(await resolve('--not-sent')).status, (await resolve('--not-sent')).status]).toEqual(['done', 'unchanged']);
  expect(service.messages).toEqual([]);
  expect((await send()).status).toBe('done');
  expect((await resolve('--not-sent')).status).toBe('invalid');
});

test('a delivery resolved as sent counts as sent', async () => {
  const { service, send, waybill } = await setUp();
  service.next({ hangsUp: true });
  await waybill('ledger', 'resolve', (await send()).items[0].delivery, '--sent');
  expect((await send()).status).toBe('unchanged');
});

test('a rate limit is waited out, but only within the bound', async () => {
  const { service, send } = await setUp({ max_wait_seconds: 5 });
  service.next({ status: 429, headers: { 'Retry-After': '3600' } }, { status: 429, headers: { 'Retry-After': '0.1' } });
  expect([(await send()).status, (await send()).status]).toEqual(['failed', 'done']);
  expect(service.keys).toHaveLength(3);
});

test('one room failing leaves the others, and the rerun sends only what is missing', async () => {
  const [up, down] = [await startWebhook(), await startWebhook()];
  const { waybill } = scratchHome({
    rooms: { up: { ...up.room, categories: ['AI방'] }, down: { ...down.room, categories: ['AI방'] } },
  });
  down.next({ status: 403 });
  const statuses = async () =>
    Object.fromEntries(
      (await waybill('send', '--room', 'ai방', '--text', 'a')).items.map((item) => [item.target, item.status]),
    );
  expect(await statuses()).toEqual({ up: 'done', down: 'failed' });
  expect(await statuses()).toEqual({ up: 'unchanged', down: 'done' });
  expect([up.messages, down.messages]).toEqual([['a'], ['a']]);
});

test('a renamed room remembers what it got', async () => {
  const { service, send, configure, waybill } = await setUp();
  await send();
  configure({ rooms: { renamed: service.room } });
  expect((await waybill('send', '--room', 'renamed', '--text', '배포 완료')).status).toBe('unchanged');
});

test('a room that is down is failed, and its address is in no output or record', async () => {
  const secretPath = randomBytes(16).toString('hex');
  const service = await startWebhook(`/${secretPath}`);
  await service.stop();
  const { launch, env, home } = scratchHome({ rooms: { ops: { provider: 'webhook', url: '${HOOK}' } } });
  const result = await launch(['send', '--room', 'ops', '--text', 'a'], {
    env: { ...env, HOOK: service.room.url, WAYBILL_DEBUG: '1' },
  }).ended;
  expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining('ECONNREFUSED') });
  expect(JSON.stringify([result, filesUnder(home)])).not.toContain(secretPath);
});

test('attachments go to a room that can carry them, and to none if one room cannot', async () => {
  const { service, write, waybill, home } = await setUp();
  write({ 'notes.txt': 'attached' });
  expect((await waybill('send', '--room', 'outbox,ops', '--text', 'a', '--attach', 'notes.txt')).status).toBe(
    'invalid',
  );
  expect((await waybill('send', '--room', 'outbox', '--text', 'a', '--attach', 'notes.txt')).status).toBe('done');
  expect(Object.values(filesUnder(join(home, 'outbox'))).sort()).toEqual(['a\n', 'attached']);
  expect(service.messages).toEqual([]);
});

test('text that is not Unicode, empty or too long is refused with its cause', async () => {
  const { write, waybill } = scratchHome();
  write({ 'cp949.md': Buffer.from([0xb9, 0xe8, 0xc6, 0xf7]), 'empty.md': '\n\n', 'long.md': 'a'.repeat(2 ** 20 + 1) });
  for (const [file, cause] of [
    ['cp949.md', 'not UTF-8'],
    ['empty.md', 'empty'],
    ['long.md', 'limit of 1 MiB'],
    ['none.md', 'does not exist'],
  ]) {
    expect(await waybill('send', file, '--room', 'outbox')).toMatchObject({
      status: 'invalid',
      message: expect.stringContaining(cause),
    });
  }
});
