import { invalid, toProblem } from '../../core/index.js';
import { googleAccess, loadGmail } from '../../google/index.js';
import { type HttpReply, httpUrl, requireEncryption } from '../../system/index.js';
import { NotSent, type Provider, RateLimited } from '../provider.js';
import { mailingOf } from './mail.js';
import { exchange, jsonOf, messageId, Refused } from './post-json.js';
import { composeWhole } from './whole.js';

const MOST_ATTACHED = 25_000_000;
/** Attachments take a while to go up. */
const UPLOAD_PATIENCE = 6;

export const gmail: Provider<'gmail'> = (settings, name, run) => {
  const apiUrl = httpUrl(settings.api_url ?? 'https://gmail.googleapis.com', `rooms.${name}.api_url`);
  requireEncryption(apiUrl, `rooms.${name}.api_url`);
  const mailing = mailingOf(settings, name);
  // Not looked for yet: a room can be added, and its past asked about, without a login.
  const findAccess = (): ReturnType<typeof googleAccess> =>
    googleAccess(run, { apiUrl: settings.api_url, scope: 'gmail.send' });

  return {
    address: `${apiUrl.origin} ${mailing.audience}`,
    // It has no key, and the scope that sends cannot read.
    can: { attach: MOST_ATTACHED, resendWithinMs: 0 },
    async compose(message) {
      await run.once(findAccess);
      if (message.attachments.reduce((size, { bytes }) => size + bytes.length, 0) > MOST_ATTACHED)
        throw invalid(`${name} (gmail) takes 25 MB of attachments in all.`, 'Send them in several messages.');
      return composeWhole(message, 'html');
    },
    async post(post) {
      const access = await run.once(findAccess).catch(noToken);
      const { bytes } = await mailing.write(post);
      const { sendRequest } = await loadGmail();
      const timeoutMs = post.timeoutMs * (post.files.length > 0 ? UPLOAD_PATIENCE : 1);
      async function send(): Promise<HttpReply> {
        const request = await sendRequest(bytes, apiUrl, await access.token().catch(noToken));
        return exchange({ ...request, timeoutMs, explain });
      }
      const reply = await send().catch(async (error) => {
        const expired = error instanceof Refused && error.status === 401;
        if (expired && (await access.renew().catch(noToken))) return send();
        throw error;
      });
      return { id: messageId(jsonOf<{ id: string }>(reply).id) };
    },
  };
};

function explain(reply: HttpReply): { reason?: string } {
  const { error } = jsonOf<{ error: { message?: string; errors?: { reason?: string }[] } }>(reply);
  // Gmail words some of its rate limits as a 403.
  if (reply.status === 403 && /rateLimitExceeded/i.test(error?.errors?.[0]?.reason ?? ''))
    throw new RateLimited(undefined);
  return { reason: error?.message?.toString() };
}

function noToken(error: unknown): never {
  const { message, next } = toProblem(error).explain();
  throw new NotSent(`${message} ${next ?? ''}`.replace(/[.\s]+$/, ''));
}
