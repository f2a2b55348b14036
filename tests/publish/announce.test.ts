import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startWebhook } from '../send/stand-ins/webhook.js';
import { SETTINGS, team } from '../wiki/team.js';
import { teamOnDrive } from './drive/team.js';

async function setUp(more = { wiki: { url: 'https://wiki.example.com' } }) {
  const service = await startWebhook();
  const home = team({ ...SETTINGS, rooms: { ops: service.room }, ...more });
  home.write({ 'plan.md': '# 계획' });
  return {
    ...home,
    service,
    announce: (options) => home.publish('plan.md', { viewers: 'leads', announce: 'ops', ...options }),
  };
}

test('the rooms get the title and the link once for each version, and a send that failed is caught up', async () => {
  const { announce, service, write } = await setUp();
  expect([(await announce({ dryRun: true })).status, (await announce({ announce: 'opz' })).status]).toEqual([
    'planned',
    'invalid',
  ]);
  service.next({ status: 403 });
  const statuses = async () => (await announce()).items.map(({ target, status }) => `${target} ${status}`);
  expect([await statuses(), await statuses(), await statuses()]).toEqual([
    ['wiki done', 'ops failed'],
    ['wiki unchanged', 'ops done'],
    ['wiki unchanged', 'ops unchanged'],
  ]);
  write({ 'plan.md': '# 계획\n\nMore' });
  const { url } = (await announce()).items[0];
  expect(service.messages).toEqual([`계획\n${url}`, `계획\n${url}`]);
});

test.each([[[]], [['publish']]])(
  'with %j pre-authorized, one approval covers the page and those rooms',
  async (pre_authorized) => {
    const { announce, service, atTerminal, waybill } = await setUp({
      wiki: { url: 'https://wiki.example.com' },
      auto: { pre_authorized },
    });
    const { items } = await announce({ auto: true });
    expect([(await waybill('publish', 'list')).items, (await waybill('approve')).items[0].summary]).toEqual([
      [],
      expect.stringContaining('and tell ops'),
    ]);
    await atTerminal('approve', items[0].approval);
    expect((await announce({ auto: true, announce: 'ops,outbox' })).status).toBe('needs_approval');
    expect([(await announce({ auto: true })).status, service.messages.length]).toEqual(['done', 1]);
    expect((await announce({ auto: true, announce: 'outbox' })).status).toBe('needs_approval');
  },
);

test('a loopback link goes to the outbox, and not off this machine', async () => {
  const { announce, service, home } = await setUp({});
  const { items } = await announce({ announce: 'ops,outbox' });
  expect(items.map(({ target, status }) => `${target} ${status}`)).toEqual(['wiki done', 'outbox done', 'ops failed']);
  expect([service.messages, readdirSync(join(home, 'outbox/outbox')).length]).toEqual([[], 1]);
});

test('a page that failed its check is not announced, and afterwards the link that others can open is', async () => {
  const [{ drive, publishText, configure, settings }, service] = [await teamOnDrive(), await startWebhook()];
  configure({ ...settings, rooms: { ops: service.room } });
  const publish = () => publishText('# Plan\n\nSome words', { viewers: 'leads', to: 'wiki,gdocs', announce: 'ops' });
  const { convert } = drive;
  drive.convert = () => 'other text';
  expect([(await publish()).status, service.messages]).toEqual(['failed', []]);
  drive.convert = convert;
  expect([(await publish()).status, service.messages]).toEqual(['done', [expect.stringContaining('docs.google.com')]]);
});

test('mending one target does not announce the same version again', async () => {
  const [{ drive, publishText, configure, settings }, service] = [await teamOnDrive(), await startWebhook()];
  configure({ ...settings, rooms: { ops: service.room }, wiki: { url: 'https://wiki.example.com' } });
  const publish = () => publishText('# Plan', { viewers: 'leads', to: 'wiki,gdocs', announce: 'ops' });
  await publish();
  drive.docs[0].grants.pop();
  expect([(await publish()).status, service.messages]).toEqual(['done', [expect.stringContaining('wiki.example')]]);
});

test('an approval to announce one page does not announce another that is already up', async () => {
  const { publish, write, service, atTerminal } = await setUp();
  write({ 'quiet.md': '# Layoffs' });
  await publish('quiet.md', { viewers: 'leads' });
  const announce = (files) => publish(files, { viewers: 'leads', announce: 'ops', auto: true });
  await atTerminal('approve', (await announce('plan.md')).items[0].approval);
  expect([(await announce(['plan.md', 'quiet.md'])).status, service.messages]).toEqual(['needs_approval', []]);
});
