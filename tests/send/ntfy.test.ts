import { describe, expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';
import { needs } from '../support/programs.js';
import { startTopic } from './stand-ins/ntfy.js';

async function setUp(settings = {}) {
  const topic = await startTopic(settings);
  const { waybill, write } = scratchHome({ rooms: { phone: topic.room } });
  return { ...topic, write, waybill, send: (...args) => waybill('send', '--room', 'phone', '--plain', ...args) };
}

describe.skipIf(!needs('ntfy'))('ntfy', () => {
  test('text at the limit stays text, however much it must be escaped, under its Korean title', async () => {
    const { send, held } = await setUp();
    const texts = ['가'.repeat(1365), '나'.repeat(1366), '"'.repeat(4095), 'C:\\new'];
    const receipts = [];
    for (const text of texts) receipts.push(await send('--text', text, '--subject', `배포 ${'"'.repeat(1000)}`));
    expect(receipts.map(({ status, items }) => [status, items[0].parts > 1])).toEqual([
      ['done', false],
      ['done', true],
      ['done', true],
      ['done', false],
    ]);
    const notifications = await held();
    expect(notifications.map(({ message }) => message).join('')).toBe(texts.join(''));
    expect(notifications.every(({ title, attachment }) => title.startsWith('배포 "') && !attachment)).toBe(true);
  });

  test('a server that takes no files refuses before the text has gone', async () => {
    const { send, held, write } = await setUp({ 'attachment-cache-dir': '' });
    write({ 'a.txt': 'a' });
    expect((await send('--text', 'a', '--attach', 'a.txt')).message).toContain('attachments not allowed');
    expect(await held()).toEqual([]);
  });

  test('a file that was renamed between attempts is not passed off as sent', async () => {
    const { send, files, write, loseNextRequest, waybill } = await setUp();
    write({ 'a.txt': 'one', 'b.txt': 'two', 'c.txt': 'two' });
    const attach = (second) => send('--text', 'a', '--attach', 'a.txt', '--attach', second);
    loseNextRequest();
    await waybill('ledger', 'resolve', (await attach('b.txt')).items[0].delivery, '--sent');
    expect(await attach('c.txt')).toMatchObject({ status: 'failed', message: expect.stringContaining('b.txt') });
    expect([(await attach('b.txt')).status, (await files()).map(({ name }) => name)]).toEqual(['done', ['b.txt']]);
  });

  test('a server that keeps no messages gives accepted, and leaves a lost reply unknown', async () => {
    const { send, loseNextReply } = await setUp({ 'cache-duration': '0' });
    expect((await send('--text', 'a')).items).toMatchObject([{ status: 'done', confirmed: 'accepted' }]);
    loseNextReply();
    expect((await send('--text', 'b')).status).toBe('unknown');
  });
});

test.each([
  [{ url: 'https://ntfy.invalid/' }, 'topic'],
  [{ url: 'http://ntfy.invalid/team', token: 'abc' }, 'unencrypted'],
])('an ntfy room with %j is refused', async (room, cause) => {
  const { waybill } = scratchHome({ rooms: { phone: { provider: 'ntfy', ...room } } });
  expect(await waybill('send', '--room', 'phone', '--text', 'a', '--dry-run')).toMatchObject({
    status: 'invalid',
    message: expect.stringContaining(cause),
  });
});
