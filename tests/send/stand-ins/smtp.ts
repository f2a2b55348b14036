import { randomBytes } from 'node:crypto';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { scratchDir, writeFiles } from '../../support/home.js';
import { listen, startMailpit } from '../../support/services.js';

/** A real Mailpit that asks for a password, behind a relay that can cut a line or refuse. */
export async function startMailServer(...flags) {
  const password = `${randomBytes(5).toString('hex')}/@#`;
  const dir = scratchDir();
  writeFiles(dir, { users: `bot:${password}\n` });
  const mailpit = await startMailpit('--smtp-auth-file', join(dir, 'users'), '--smtp-auth-allow-insecure', ...flags);
  const faults = [];
  const heard = [];
  const relay = createServer((client) => {
    const fault = faults.shift();
    const server = connect(mailpit.port, '127.0.0.1').on('error', () => client.destroy());
    client.on('close', () => server.destroy());
    let inData = false;
    client.on('data', (chunk) => {
      heard.push(chunk.toString('latin1'));
      if (fault === 'sign-in' ? /^AUTH/.test(chunk) : fault === 'request' && inData) client.destroy();
      else if (/^\d/.test(fault) && /^MAIL FROM/.test(chunk)) client.end(`${fault}\r\n`);
      else server.write(chunk);
    });
    server.on('data', (chunk) => {
      if (fault === 'reply' && inData) return client.destroy();
      inData = /^354/m.test(chunk);
      client.write(chunk);
    });
  });
  const url = `smtp://bot:${encodeURIComponent(password)}@127.0.0.1:${await listen(relay)}`;
  return {
    room: { provider: 'smtp', url, from: '배포 봇 <bot@example.com>', to: ['board@example.com'] },
    secrets: [password, encodeURIComponent(password)],
    heard,
    mails: mailpit.mails,
    messages: async () => (await mailpit.mails()).map(({ Text }) => Text.replaceAll('\r\n', '\n').trimEnd()),
    files: async () => (await mailpit.mails()).flatMap(({ files }) => files),
    cutNextSignIn: () => faults.push('sign-in'),
    loseNextReply: () => faults.push('reply'),
    loseNextRequest: () => faults.push('request'),
    refuseNext: () => faults.push('550 5.7.1 Sender not allowed'),
    limitNext: () => faults.push('421 4.7.0 Try again later'),
    settles: false,
    confirmed: 'accepted',
    splits: false,
  };
}

export const standIns = [{ name: 'smtp', needs: ['mailpit'], start: () => startMailServer() }];
