import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';
import { fakeToken } from '../support/secrets.js';
import { startWebhook } from './stand-ins/webhook.js';

const PROVIDERS = {
  async webhook() {
    const { room, messages } = await startWebhook();
    return { room, arrived: () => messages };
  },
  file: async () => ({
    room: { provider: 'file' },
    arrived: (home) =>
      (existsSync(join(home, 'outbox')) ? Object.values(filesUnder(join(home, 'outbox/ops'))) : []).map((text) =>
        Buffer.from(text, 'latin1').toString().trimEnd(),
      ),
  }),
};

describe.each(Object.keys(PROVIDERS))('%s', (provider) => {
  async function setUp(settings = {}) {
    const { room, arrived } = await PROVIDERS[provider]();
    const user = scratchHome({ rooms: { ops: { ...room, aliases: ['운영방'] } }, ...settings });
    return {
      ...user,
      send: (...args) => user.waybill('send', '--room', 'ops', ...args),
      arrived: () => arrived(user.home),
    };
  }

  test('a message arrives once, and a rerun says when it went and writes nothing', async () => {
    const { send, arrived, home } = await setUp();
    const first = await send('--text', '배포 완료');
    const before = filesUnder(home);
    const again = await send('--room', '운영방', '--text', '배포 완료');
    expect(first).toMatchObject({ status: 'done', items: [{ target: 'ops', confirmed: expect.any(String) }] });
    expect(again).toMatchObject({ status: 'unchanged', next: expect.stringContaining('--key') });
    expect(again.items).toMatchObject([{ delivery: first.items[0].delivery, sent_at: expect.any(String) }]);
    expect(arrived()).toEqual(['배포 완료']);
    expect(filesUnder(home)).toEqual(before);
  });

  test('the way a file was saved does not make it another message', async () => {
    const { send, arrived, write } = await setUp();
    const text = '배포 완료\n둘째 줄';
    write({
      'windows.md': `\uFEFF${text.replace('\n', '\r\n')}\r\n\r\n`,
      'mac.md': `\n${text.normalize('NFD')}`,
      'wide.md': Buffer.from(`\uFEFF${text}`, 'utf16le'),
    });
    expect((await send('windows.md')).status).toBe('done');
    for (const args of [['mac.md'], ['wide.md'], ['--text', text]])
      expect((await send(...args)).status).toBe('unchanged');
    expect(arrived()).toEqual([text]);
  });

  test('a key holds for ever and for one content, and a new key repeats', async () => {
    const { send, arrived } = await setUp({ send: { window_hours: 0 } });
    const statuses = [];
    for (const [text, key] of [
      ['a', 'k1'],
      ['a', 'k1'],
      ['b', 'k1'],
      ['a', 'k2'],
    ])
      statuses.push((await send('--text', text, '--key', key)).status);
    expect(statuses).toEqual(['done', 'unchanged', 'invalid', 'done']);
    expect(arrived()).toEqual(['a', 'a']);
  });

  test('after the window the same text needs approval, once for each repeat', async () => {
    const { send, arrived, atTerminal } = await setUp({ send: { window_hours: 0 } });
    await send('--text', 'a', '--key', 'k');
    const waiting = await send('--text', 'a');
    expect(waiting.status).toBe('needs_approval');
    await atTerminal('approve', waiting.items[0].approval);
    expect([(await send('--text', 'a')).status, (await send('--text', 'a')).status]).toEqual([
      'done',
      'needs_approval',
    ]);
    expect(arrived()).toEqual(['a', 'a']);
  });

  test('of eight runs at once in a new home, one sends and the rest say unchanged', async () => {
    const { send, arrived } = await setUp();
    const receipts = await Promise.all(Array.from({ length: 8 }, () => send('--text', 'once')));
    expect(receipts.map(({ status }) => status).sort()).toEqual(['done', ...Array(7).fill('unchanged')]);
    expect(arrived()).toEqual(['once']);
  });

  test('a secret, an unknown room or a dry run sends nothing', async () => {
    const { send, arrived, home } = await setUp();
    const token = fakeToken();
    const receipts = [
      await send('--text', `키 ${token}`),
      await send('--text', 'a', '--subject', token),
      await send('--room', 'opz', '--text', 'a'),
      await send('--text', 'a', '--dry-run'),
    ];
    expect(receipts.map(({ status }) => status)).toEqual(['invalid', 'invalid', 'invalid', 'planned']);
    expect(receipts[2].message).toContain('The nearest: ops');
    expect(receipts[3].items[0].text).toBe('a');
    expect(arrived()).toEqual([]);
    expect(JSON.stringify([receipts, filesUnder(home)])).not.toContain(token);
  });
});
