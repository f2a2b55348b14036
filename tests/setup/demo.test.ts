import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, scratchDir, scratchHome } from '../support/home.js';

test("the demo does the four jobs, shows both refusals, and touches nothing of the user's", async () => {
  const { waybill, user } = scratchHome('broken: [settings');
  const dir = scratchDir();
  const before = filesUnder(user);
  const receipt = await waybill('demo', '--dir', dir);
  expect(receipt.items.map(({ target, status }) => `${status} ${target}`)).toEqual([
    'done backup',
    'held the planted key',
    'done publish doc',
    'done send',
    'unchanged the same send again',
    'done deck build',
    'done wiki invite',
  ]);
  expect(receipt.next).toContain(join(dir, 'talk.pptx'));
  expect(readdirSync(join(dir, 'home/outbox/outbox'))).toHaveLength(1);
  expect(JSON.stringify(receipt)).not.toContain(
    readFileSync(join(dir, 'notes/deploy-notes.txt'), 'utf8').trim().split(' ').at(-1),
  );
  expect(filesUnder(user)).toEqual(before);

  const again = await waybill('demo', '--dir', dir);
  expect(again.items.filter(({ status }) => status === 'done').map(({ target }) => target)).toEqual(['wiki invite']);
});

test('the demo refuses a folder that holds other files', async () => {
  const { waybill, write, dir } = scratchHome();
  write({ 'mine.txt': 'mine' });
  expect((await waybill('demo', '--dir', '.')).status).toBe('invalid');
  expect(readdirSync(dir)).toEqual(['mine.txt']);
});
