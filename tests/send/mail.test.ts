import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { scratchHome } from '../support/home.js';
import { needs } from '../support/programs.js';
import { certificateFor, freePort } from '../support/services.js';
import { startGmail } from './stand-ins/gmail.js';
import { startMailServer } from './stand-ins/smtp.js';

function userOf(service, changes = {}) {
  const user = scratchHome({ rooms: { board: { ...service.room, ...changes } } });
  Object.assign(user.env, service.env);
  return { ...user, send: (...args) => user.waybill('send', '--room', 'board', ...args) };
}

describe.skipIf(!needs('mailpit'))('mail', () => {
  describe.each([
    ['smtp', () => startMailServer()],
    ['gmail', startGmail],
  ])('%s', (_name, start) => {
    test('a subject or a file name arrives as written, and never becomes a header', async () => {
      const service = await start();
      const { send, write } = userOf(service);
      const files = {
        [`${'분기 보고서 '.repeat(9)}"최종".txt`]: '가\n나\r\n.\n',
        'a\r\nBcc: x@example.com.eml': 'To: y\n\n.\n',
      };
      write(files);
      const attach = Object.keys(files).flatMap((name) => ['--attach', name]);
      await send('--text', '본문\n\n.\n\n끝', '--subject', '주간 보고 🙂\r\nBcc: x@example.com', ...attach);
      await send('--text', 'b', '--subject', '=?UTF-8?Q?a=0ABcc:_x?=');
      const [mail, second] = await service.mails();
      expect([mail.Subject, second.Subject]).toEqual(['주간 보고 🙂 Bcc: x@example.com', '=?UTF-8?Q?a=0ABcc:_x?=']);
      expect([mail.headers.Bcc, mail.To.map(({ Address }) => Address)]).toEqual([undefined, ['board@example.com']]);
      expect(mail.Text).toMatch(/^본문\s+\.\s+끝/);
      expect(mail.files[0].name).toBe(Object.keys(files)[0]);
      expect(mail.files.map(({ bytes }) => bytes.toString())).toEqual(Object.values(files));
    });

    test('a missing subject is the first line, or the name of the file', async () => {
      const service = await start();
      const { send, write } = userOf(service);
      write({ '표.csv': 'a' });
      await send('--text', '배포 완료\n\n둘째 줄');
      await send('--text', '👨‍👩‍👧'.repeat(30));
      await send('--attach', '표.csv');
      expect((await service.mails()).map(({ Subject }) => Subject)).toEqual([
        '배포 완료',
        `${'👨‍👩‍👧'.repeat(9)}…`,
        '표.csv',
      ]);
    });

    test('the order, case and names of the recipients do not make it another room', async () => {
      const service = await start();
      const { send, configure } = userOf(service, { to: ['a@example.com', 'b@example.com'] });
      await send('--text', 'a');
      configure({
        rooms: { board: { ...service.room, to: ['민수 <B@Example.com>, A@example.com', 'a@example.com'] } },
      });
      expect((await send('--text', 'a')).status).toBe('unchanged');
    });
  });

  test('mail that one recipient refused names them, and is not sent again to the rest', async () => {
    const service = await startMailServer('--smtp-allowed-recipients', '^board@');
    const { send } = userOf(service, { to: ['board@example.com', 'gone@example.com'] });
    for (const _run of [1, 2])
      expect(await send('--text', 'a')).toMatchObject({
        status: 'failed',
        message: expect.stringContaining('refused gone@example.com (550'),
      });
    expect(await service.messages()).toEqual(['a']);
  });

  test('a closed port, a wrong password and a line cut while signing in are failed, not unknown', async () => {
    const service = await startMailServer();
    const { url } = service.room;
    service.cutNextSignIn();
    for (const other of [url, url.replace('bot:', 'bot:x'), url.replace(/\d+$/, await freePort())])
      expect((await userOf(service, { url: other }).send('--text', 'a')).status).toBe('failed');
    expect(await service.messages()).toEqual([]);
  });

  test.skipIf(!needs('openssl'))(
    'off loopback a password goes only over TLS, to a server that is vouched for',
    async () => {
      // This spelling reaches the test's own server, and waybill does not take it for loopback.
      const afar = (service) => userOf(service, { url: service.room.url.replace('127.0.0.1', '[::ffff:7f00:1]') });
      const plain = await startMailServer();
      expect((await afar(plain).send('--text', 'a')).message).toContain('no encrypted connection');
      expect(plain.heard.join('')).not.toContain('AUTH');

      const { certFile, keyFile } = certificateFor('IP:::ffff:127.0.0.1');
      const secured = await startMailServer('--smtp-tls-cert', certFile, '--smtp-tls-key', keyFile);
      const { send, env } = afar(secured);
      expect((await send('--text', 'a')).status).toBe('failed');
      env.NODE_EXTRA_CA_CERTS = certFile;
      expect((await send('--text', 'a')).status).toBe('done');
      expect(secured.heard.join('')).not.toContain('AUTH');
    },
  );

  test('Gmail takes a large attachment, and refuses more than it carries before sending', async () => {
    const service = await startGmail();
    const { send, write } = userOf(service);
    const bytes = Buffer.alloc(4_000_000, '가나다\n');
    write({ 'a.txt': bytes, 'b.txt': Buffer.alloc(22_000_000, '\n') });
    expect((await send('--attach', 'a.txt')).status).toBe('done');
    expect((await send('--attach', 'a.txt', '--attach', 'b.txt')).message).toContain('25 MB');
    expect((await service.files()).map((file) => bytes.equals(file.bytes))).toEqual([true]);
  });

  test('Gmail without a login says how to get one, and a token that is refused is failed', async () => {
    const { room } = await startGmail();
    expect(await userOf({ room }).send('--text', 'a')).toMatchObject({
      status: 'invalid',
      next: expect.stringContaining('--scope gmail.send'),
    });
    const env = { GOOGLE_ACCESS_TOKEN: randomBytes(12).toString('hex') };
    expect((await userOf({ room, env }).send('--text', 'a')).status).toBe('failed');
  });
});

test.each([
  { to: [] },
  { to: ['board'] },
  { to: ['a@example.com b@example.com'] },
  { from: 'a@example.com\r\nBcc: x@example.com' },
  { url: 'http://127.0.0.1' },
  { url: 'smtp://127.0.0.1?ignoreTLS=true' },
])('a mail room with %j is refused', async (changes) => {
  const room = { provider: 'smtp', url: 'smtp://127.0.0.1', from: 'a@example.com', to: ['b@example.com'] };
  const { status, message } = await userOf({ room }, changes).send('--text', 'a', '--dry-run');
  expect([status, message]).toEqual(['invalid', expect.stringContaining(`rooms.board.${Object.keys(changes)[0]}`)]);
});
