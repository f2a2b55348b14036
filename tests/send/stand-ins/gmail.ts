import { randomBytes } from 'node:crypto';
import { createTransport } from 'nodemailer';
import { expect, onTestFinished } from 'vitest';
import { serve } from '../../support/server.js';
import { startMailpit } from '../../support/services.js';

const SEND = '/gmail/v1/users/me/messages/send';

/** Gmail's one route for sending. What it takes goes on to a real Mailpit, which reads it as a recipient would. */
export async function startGmail() {
  const token = randomBytes(20).toString('hex');
  const mailpit = await startMailpit();
  const relay = createTransport({ host: '127.0.0.1', port: mailpit.port });
  const [faults, surprises] = [[], []];
  onTestFinished(() => expect(surprises).toEqual([]));

  const { url } = await serve(async ({ method, url: path, headers, socket }, response, body) => {
    const refuse = (code, reason) =>
      response.writeHead(code).end(JSON.stringify({ error: { code, message: reason, errors: [{ reason }] } }));
    const isUpload = path === `/upload${SEND}?uploadType=media` && headers['content-type'] === 'message/rfc822';
    if (method !== 'POST' || !(isUpload || path === SEND)) {
      surprises.push(`${method} ${path}`);
      return refuse(404, 'notFound');
    }
    if (headers.authorization !== `Bearer ${token}`) return refuse(401, 'authError');
    if (body.length > (isUpload ? 35 : 5) * 2 ** 20) return refuse(413, 'uploadTooLarge');
    const encoded = isUpload ? '' : JSON.parse(body).raw;
    const raw = isUpload ? body : Buffer.from(encoded, 'base64url');
    if (/[^\w=-]/.test(encoded) || !/^To: /m.test(raw.subarray(0, 4000))) return refuse(400, 'invalidArgument');
    const fault = faults.shift();
    if (fault === 'request') return socket.destroy();
    if (Array.isArray(fault)) return refuse(...fault);
    await relay.sendMail({ envelope: { from: 'me@example.com', to: 'board@example.com' }, raw });
    if (fault === 'reply') return socket.destroy();
    response.end(JSON.stringify({ id: randomBytes(8).toString('hex'), labelIds: ['SENT'] }));
  });
  return {
    room: { provider: 'gmail', to: ['board@example.com'], api_url: url },
    env: { GOOGLE_ACCESS_TOKEN: token },
    secrets: [token],
    mails: mailpit.mails,
    messages: async () => (await mailpit.mails()).map(({ Text }) => Text.replaceAll('\r\n', '\n').trimEnd()),
    files: async () => (await mailpit.mails()).flatMap(({ files }) => files),
    loseNextReply: () => faults.push('reply'),
    loseNextRequest: () => faults.push('request'),
    refuseNext: () => faults.push([403, 'domainPolicy']),
    limitNext: () => faults.push([403, 'userRateLimitExceeded']),
    settles: false,
    confirmed: 'accepted',
    splits: false,
  };
}

export const standIns = [{ name: 'gmail', needs: ['mailpit'], start: startGmail }];
