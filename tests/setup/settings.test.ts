import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withVariable } from '../../src/setup/settings/env-file.js';
import { startWebhook } from '../send/stand-ins/webhook.js';
import { filesUnder, scratchHome } from '../support/home.js';

const written = (home) => readFileSync(join(home, 'waybill.yaml'), 'utf8');

test('each command can be repeated, and the comments stay', async () => {
  const { waybill, home, dir } = scratchHome(
    '# my settings\nsend:\n  window_hours: 6 # half a day is too long\npeople: # the team\n',
  );
  const commands = [
    ['people', 'add', '김민수', 'minsu@example.com', '--alias', '민수,007', '--account', 'team=minsu'],
    ['people', 'add', '김민수', 'MINSU@example.com', '--alias', 'Minsu Kim'],
    ['rooms', 'add', '기록', '--provider', 'file', '--category', 'AI방'],
    ['backup', 'add', '.', '--mode', 'commit', '--exclude', 'data/'],
    ['config', 'set', 'send.window_hours', '3'],
    ['config', 'set', 'grades.leads', '김민수, Alex'],
    ['config', 'unset', 'people.0.accounts'],
  ];
  for (const command of commands)
    expect([(await waybill(...command)).status, (await waybill(...command)).status]).toEqual(['done', 'unchanged']);
  expect(parse(written(home))).toEqual({
    send: { window_hours: 3 },
    people: [{ name: '김민수', email: 'minsu@example.com', aliases: ['민수', '007', 'Minsu Kim'] }],
    rooms: { 기록: { provider: 'file', categories: ['AI방'] } },
    backup: { repos: [{ path: dir, mode: 'commit', exclude: ['data/'] }] },
    grades: { leads: ['김민수', 'Alex'] },
  });
  for (const comment of ['# my settings', '# half a day is too long', '# the team'])
    expect(written(home)).toContain(comment);
});

test("a room's address goes into .env and nowhere else, and the room works", async () => {
  const secret = randomBytes(16).toString('hex');
  const { room, messages } = await startWebhook(`/${secret}`);
  const { waybill, home } = scratchHome();
  const add = (...args) => waybill('rooms', 'add', '운영', '--provider', 'webhook', '--url', room.url, ...args);
  const receipts = [await add('--auto'), await add('--dry-run'), await add(), await add()];
  expect(receipts.map(({ status }) => status)).toEqual(['needs_approval', 'planned', 'done', 'unchanged']);
  await waybill('send', '--room', '운영', '--text', 'a');

  const { '.env': env, ...others } = filesUnder(home);
  expect(messages).toEqual(['a']);
  expect(env).toContain(secret);
  expect(statSync(join(home, '.env')).mode & 0o777).toBe(0o600);
  expect(JSON.stringify([receipts, others])).not.toContain(secret);
});

test.each([
  [['config', 'set', 'send.windw_hours', '3'], 'nearest known key is window_hours'],
  [['config', 'set', 'send.window_hours', 'soon'], 'must be a number'],
  [['config', 'set', 'people.3.name', 'x'], 'a list of 0'],
  [['people', 'add', 'Alex', 'not-an-address'], 'an e-mail address'],
  [['rooms', 'add', 'ops', '--provider', 'webhook'], 'url is missing'],
  [['rooms', 'add', 'ops', '--provider', 'webhook', '--url', 'chat.example.com'], 'not an http or https address'],
  [['backup', 'add', 'nowhere'], 'not a folder'],
])('%j is refused and writes nothing', async (command, cause) => {
  const { waybill, home } = scratchHome();
  expect(await waybill(...command)).toMatchObject({ status: 'invalid', message: expect.stringContaining(cause) });
  expect(existsSync(join(home, 'waybill.yaml'))).toBe(false);
});

test('changes made at the same time all land', async () => {
  const { waybill, home } = scratchHome();
  await Promise.all([1, 2, 3, 4, 5, 6].map((n) => waybill('people', 'add', `Person ${n}`, `p${n}@example.com`)));
  expect(parse(written(home)).people).toHaveLength(6);
});

test('a secret written to .env reads back the same, beside the other lines', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (value) => {
      fc.pre(!value.includes('`'));
      expect(parseEnv(withVariable('A=1\nB=old\nC=3', 'B', value))).toEqual({ A: '1', B: value, C: '3' });
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('removing a person by address can be repeated, and a name with a dot can be removed', async () => {
  const { waybill } = scratchHome({
    people: [
      { name: '김민수', email: 'min.su@example.com' },
      { name: '김민수', email: 'kim@example.com' },
    ],
    rooms: { 'ops.kr': { provider: 'file' } },
  });
  expect((await waybill('config', 'unset', 'people.김민수')).message).toContain('fits 2');
  expect((await waybill('config', 'set', 'people.kim@example.com.aliases', 'Kim')).status).toBe('done');
  for (const status of ['done', 'unchanged'])
    expect((await waybill('config', 'unset', 'people.min.su@example.com')).status).toBe(status);
  expect((await waybill('people')).items).toMatchObject([{ target: '김민수', summary: 'kim@example.com; also Kim' }]);
  expect((await waybill('people', 'add', '김민수', 'b@example.com')).warnings[0]).toContain('kim@example.com');
  expect((await waybill('config', 'unset', 'rooms.ops.kr')).status).toBe('done');
  expect((await waybill('rooms')).items).toHaveLength(1);
});

test('removing a person by position is refused, since a rerun would remove the next one', async () => {
  const people = ['a', 'b'].map((name) => ({ name: '김민수', email: `${name}@example.com` }));
  const { waybill } = scratchHome({ people, guards: { off: ['x', 'x'] } });
  for (const key of ['people.0', 'people[0]'])
    expect((await waybill('config', 'unset', key)).next).toBe('Run: waybill config unset people.a@example.com');
  expect((await waybill('people')).items).toHaveLength(2);
  expect((await waybill('config', 'unset', 'guards.off.0')).status).toBe('done');
});

test("a removed room's secret leaves .env, and other lines stay", async () => {
  const { waybill, home } = scratchHome({ rooms: { own: { provider: 'webhook', url: '${OWN}' } } });
  writeFileSync(join(home, '.env'), 'OWN=https://example.com/own\n');
  for (const room of ['a', 'b'])
    await waybill('rooms', 'add', room, '--provider', 'webhook', '--url', `https://example.com/${room}`);
  for (const room of ['a', 'own']) expect((await waybill('config', 'unset', `rooms.${room}`)).status).toBe('done');
  expect(readFileSync(join(home, '.env'), 'utf8')).toBe(
    "OWN=https://example.com/own\nWAYBILL_ROOMS_B_URL='https://example.com/b'\n",
  );
});

test('an edit changes one setting alone, though YAML shares it through an anchor', async () => {
  const shared = 'rooms:\n  a: &room {provider: file}\n  b: *room\n';
  for (const [args, expected] of [
    [
      ['rooms', 'add', 'a', '--category', 'k'],
      ['a k', 'b '],
    ],
    [
      ['rooms', 'add', 'b', '--category', 'k'],
      ['a ', 'b k'],
    ],
    [['config', 'unset', 'rooms.a'], ['b ']],
  ]) {
    const { waybill } = scratchHome(shared);
    expect((await waybill(...args)).status).toBe('done');
    const { items } = await waybill('rooms');
    expect(items.slice(1).map(({ target, categories }) => `${target} ${categories}`)).toEqual(expected);
  }
});

test("a room's new provider does not inherit the old one's token, and what is missing is named as a flag", async () => {
  const { waybill } = scratchHome({
    rooms: { ops: { provider: 'slack', token: '${SLACK}', channel: 'C1', categories: ['k'] } },
  });
  expect((await waybill('rooms', 'add', 'new')).status).toBe('invalid');
  expect((await waybill('rooms', 'add', 'ops', '--provider', 'telegram', '--chat', '1')).next).toBe(
    'Give --token too.',
  );
  expect((await waybill('rooms', 'add', 'ops', '--provider', 'file')).status).toBe('done');
  expect((await waybill('rooms')).items[1]).toMatchObject({ provider: 'file', categories: ['k'] });
  expect((await waybill('config', 'set', 'publish.targets.team.provider', 'dokuwiki')).next).toContain(
    "config set publish.targets.team '{provider: dokuwiki, url: VALUE, user: VALUE, password: VALUE}'",
  );
});
