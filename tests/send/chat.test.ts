import { describe, expect, test } from 'vitest';
import { send as sendWith } from '../../src/send/index.js';
import { scratchHome } from '../support/home.js';
import { newSecret } from './stand-ins/chat-service.js';
import { startDiscordBot, startDiscordWebhook } from './stand-ins/discord.js';
import { startGoogleChat } from './stand-ins/google-chat.js';
import { startMatrix } from './stand-ins/matrix.js';
import { startMattermost } from './stand-ins/mattermost.js';
import { startSlack } from './stand-ins/slack.js';
import { startTeams } from './stand-ins/teams.js';
import { startTelegram } from './stand-ins/telegram.js';

async function setUp(start) {
  const service = await start();
  const user = scratchHome({ rooms: { ops: service.room } });
  user.write({ 'a.txt': 'one', 'b.txt': 'one' });
  const send = async (options = {}) => {
    const receipt = await sendWith({ ...user.options, room: 'ops', text: '배포 완료', ...options });
    return { ...receipt, ...receipt.items[0] };
  };
  const change = (settings) => user.configure({ rooms: { ops: { ...service.room, ...settings } } });
  return { ...user, service, send, change };
}

const newToken = () => ({ token: newSecret() });
const newUrl = ({ room, secrets }) => ({ url: room.url.replace(secrets.at(-1), newSecret()) });

describe.each([
  ['slack', startSlack, newToken],
  ['telegram', startTelegram, () => ({ token: `4242:${newSecret()}` })],
  ['discord webhook', startDiscordWebhook, newUrl],
  ['discord bot', startDiscordBot, newToken],
  ['google-chat', startGoogleChat, newUrl],
  ['teams', startTeams, newUrl],
  ['mattermost', startMattermost, newToken],
  ['matrix', startMatrix, newToken],
])('%s', (_name, start, rotated) => {
  test('a room with a new token is the same room, and a wrong token is a refusal', async () => {
    const { service, send, change } = await setUp(start);
    await send();
    change(rotated(service));
    expect([(await send()).status, (await send({ text: '다른 글' })).status]).toEqual(['unchanged', 'failed']);
    expect(service.messages()).toHaveLength(1);
  });

  test("a page that is not the service's is never taken for a delivery", async () => {
    const { service, send } = await setUp(start);
    service.answerNext([200, '<html>Sign in</html>']);
    const resends = [startDiscordBot, startMatrix].includes(start);
    expect([(await send()).status, service.messages().length]).toEqual(resends ? ['done', 1] : ['unknown', 0]);
  });

  test('a refusal that quotes the token does not show it, even in part', async () => {
    const { service, send } = await setUp(start);
    const secret = service.secrets[0];
    for (const padding of [0, 280]) {
      const quote = `${'x'.repeat(padding)} ${secret}`;
      const error = start === startGoogleChat || start === startTeams ? { message: quote, code: quote } : quote;
      service.answerNext([400, { description: quote, message: quote, error }]);
      const receipt = await send();
      expect(receipt.status).toBe('failed');
      expect(JSON.stringify(receipt)).not.toContain(secret.slice(0, 10));
    }
  });

  test('no mention reaches the room in a form that pings', async () => {
    const { service, send } = await setUp(start);
    await send({ text: '<!channel> <users/all> @all @here' });
    // Discord and Matrix have a switch, on which their stand-ins insist. Telegram and Teams have no such words.
    const pings = { slack: /<!channel>/, 'google-chat': /<users\/all>/, mattermost: /@(all|here)/ };
    expect(service.messages()).toEqual([expect.not.stringMatching(pings[service.room.provider] ?? /^$/)]);
  });

  test('text that grows when it is escaped still fits', async () => {
    const { service, send } = await setUp(start);
    expect((await send({ text: '<&"\\🙂_ '.repeat(1500), plain: true })).status).toBe('done');
    expect(service.messages().join('').match(/🙂/g)).toHaveLength(1500);
  });
});

test.each([
  ['slack', startSlack, /\/upload\//],
  ['mattermost', startMattermost, /\/files$/],
  ['matrix', startMatrix, /\/upload$/],
])(
  '%s: an upload that is cut is failed, and a rerun sends the file and not the text again',
  async (_, start, upload) => {
    const { service, send } = await setUp(start);
    const mend = service.override(upload);
    expect((await send({ attach: 'a.txt' })).status).toBe('failed');
    mend();
    expect(await send({ attach: 'b.txt' })).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('a.txt'),
    });
    expect((await send({ attach: 'a.txt' })).status).toBe('done');
    expect([service.messages().length, service.files().length]).toEqual([1, 1]);
  },
);

test('a subject goes along with a file that has no text, and a file name stays a name', async () => {
  const { service, send, write } = await setUp(startTelegram);
  const name = '1"; name="chat_id.txt';
  write({ [name]: 'x' });
  await send({ text: '', subject: '주간 보고', attach: name });
  expect([service.messages(), service.files().map((file) => file.name)]).toEqual([['주간 보고'], [name]]);
});

test('a token pasted with its scheme or a line end works', async () => {
  const { service, send, change } = await setUp(startDiscordBot);
  change({ token: `Bot ${service.room.token}\n` });
  expect((await send()).status).toBe('done');
});

test.each([
  [startSlack, { token: '토큰 여기' }, 'rooms.ops.token'],
  [startDiscordBot, { channel: undefined }, "a bot's token and channel"],
  [startDiscordWebhook, { url: 'http://127.0.0.1:0/channels/1/2' }, '/webhooks/ID/TOKEN'],
  [startGoogleChat, { url: 'http://127.0.0.1:0/room/AAAA' }, '/spaces/ID/messages'],
  [startMatrix, { channel: '#ops:example.org' }, 'begins with "!"'],
])('settings that cannot work are refused before any request (%#)', async (start, settings, words) => {
  const { service, send, change } = await setUp(start);
  change(settings);
  expect(await send()).toMatchObject({ status: 'invalid', message: expect.stringContaining(words) });
  expect(service.requests).toEqual([]);
});

describe('slack', () => {
  test('a refusal inside a 200 is failed and names the fix, but an internal error is unknown', async () => {
    const { service, send } = await setUp(startSlack);
    service.refuseNext();
    expect(await send()).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(/not_in_channel.*\/invite/),
    });
    service.answerNext([200, { ok: false, error: 'internal_error' }]);
    expect((await send()).status).toBe('unknown');
  });

  test('without the history scope a message is accepted, and a lost one is found once the scope is there', async () => {
    const { service, send } = await setUp(startSlack);
    const grant = service.override(/history/, [200, { ok: false, error: 'missing_scope', needed: 'channels:history' }]);
    expect(await send({ text: '첫 글' })).toMatchObject({ status: 'done', confirmed: 'accepted' });
    service.loseNextReply();
    expect((await send()).status).toBe('unknown');
    service.othersSay(40);
    grant();
    expect(await send()).toMatchObject({ status: 'done', id: service.held[1].ts });
    expect(service.messages()).toHaveLength(2);
  });

  test('the same words from someone else are not taken for the lost message', async () => {
    const { service, send } = await setUp(startSlack);
    service.othersSay(1);
    service.held[0].text = '배포 완료';
    service.loseNextRequest();
    expect((await send()).status).toBe('unknown');
  });
});

test.each([
  ['slack', startSlack, { ok: true, ts: '1.000001' }],
  ['discord', startDiscordWebhook, { id: '1' }],
])('%s: a message that was accepted and is not there is unknown', async (_, start, answer) => {
  const { service, send } = await setUp(start);
  service.answerNext([200, answer]);
  expect([(await send()).status, (await send()).status, service.held]).toEqual(['unknown', 'unknown', []]);
});

test("telegram: a group's new id is shown, and a refusal is read whatever the status", async () => {
  const { service, send } = await setUp(startTelegram);
  const refusal = { ok: false, error_code: 400, description: 'upgraded', parameters: { migrate_to_chat_id: -10077 } };
  for (const status of [400, 200]) {
    service.answerNext([status, refusal]);
    expect(await send()).toMatchObject({ status: 'failed', message: expect.stringContaining('rooms.ops.chat -10077') });
  }
});

test('telegram: no link is lost to the limit on formatting', async () => {
  const { service, send } = await setUp(startTelegram);
  const text = Array.from({ length: 150 }, (_, index) => `[${index}](https://example.com/${index})`).join(' ');
  expect((await send({ text })).status).toBe('done');
  expect(service.messages()).toHaveLength(2);
});

test('discord: a thread is a room of its own', async () => {
  const { service, send, change } = await setUp(startDiscordWebhook);
  await send();
  change({ url: `${service.room.url}?thread_id=9` });
  expect(await send()).toMatchObject({ status: 'done', confirmed: 'read_back' });
  expect(service.held.map(({ thread }) => thread)).toEqual([null, '9']);
});

test("teams: an old connector's error inside a 200 is not a delivery", async () => {
  const { service, send } = await setUp(startTeams);
  service.answerNext([
    200,
    'Webhook message delivery failed with error: Microsoft Teams endpoint returned HTTP error 413',
  ]);
  service.answerNext([200, '1'], { arrives: true });
  expect([(await send()).status, (await send()).status]).toEqual(['failed', 'done']);
});

test('mattermost: a lost reply is not doubled by a node that has not seen the post', async () => {
  const { service, send } = await setUp(startMattermost);
  const allow = service.override(/^GET/, [200, { posts: {} }]);
  service.loseNextReply();
  expect([(await send()).status, (await send()).status]).toEqual(['unknown', 'unknown']);
  expect(service.requests.filter(({ line }) => line.startsWith('POST'))).toHaveLength(1);
  allow();
  expect([(await send()).status, service.messages().length]).toEqual(['done', 1]);
});

test('matrix: where the room may not be read, the key alone settles a lost reply', async () => {
  const { service, send } = await setUp(startMatrix);
  service.override(/^GET/, [403, {}]);
  service.loseNextReply();
  expect(await send()).toMatchObject({ status: 'done', confirmed: 'accepted' });
  expect(service.messages()).toHaveLength(1);
});

test('matrix: a lost reply is not doubled by a token from another device', async () => {
  const { service, send, change } = await setUp(startMatrix);
  const allow = service.override(/^GET/, [502]);
  for (let attempt = 0; attempt < 3; attempt++) service.loseNextReply();
  expect((await send()).status).toBe('unknown');
  change({ token: service.otherDevice });
  expect([(await send()).status, service.messages().length]).toEqual(['unknown', 1]);
  allow();
  service.held.push(...Array(25).fill({ origin_server_ts: Date.now(), content: {} }));
  expect([(await send()).status, service.messages().length]).toEqual(['done', 1]);
}, 15_000);

test('verify sent believes a room that shows a lost message only if its control can be asked too', async () => {
  const { service, send, waybill } = await setUp(startMattermost);
  const allow = service.override(/^GET/, [502]);
  service.loseNextReply();
  await send();
  allow();
  const verdict = async () => (await waybill('verify', 'sent', '--room', 'ops', '--text', '배포 완료')).status;
  expect(await verdict()).toBe('done');
  // Answers the first search, and fails the next.
  const [{ id, props }] = service.held;
  const replies = [[200, { posts: { [id]: { id, props } } }], [502]];
  service.override(/^GET/, { [Symbol.iterator]: () => replies.shift().values() });
  expect(await verdict()).toBe('unknown');
});
