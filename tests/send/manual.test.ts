import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, scratchHome } from '../support/home.js';

test('a manual room names the file to paste, and is unknown until a person says that it went', async () => {
  const { waybill, write, home } = scratchHome({ rooms: { 가족: { provider: 'manual' } } });
  write({ '약도.txt': '2번 출구' });
  const send = () =>
    waybill('send', '--room', '가족', '--text', '저녁 7시', '--subject', '공지', '--attach', '약도.txt');
  const first = await send();
  const [, path] = /paste the text of (\S+)/.exec(first.message);
  expect([first.status, readFileSync(path, 'utf8')]).toEqual(['unknown', '공지\n\n저녁 7시\n']);
  expect(readFileSync(path.replace(/\.txt$/, '-약도.txt'), 'utf8')).toBe('2번 출구');

  rmSync(path);
  expect((await send()).message).toBe(first.message);
  expect(Object.keys(filesUnder(join(home, 'outbox')))).toHaveLength(1);
  await waybill('ledger', 'resolve', first.items[0].delivery, '--sent');
  expect((await send()).status).toBe('unchanged');
});
