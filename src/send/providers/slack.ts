import { setTimeout as sleep } from 'node:timers/promises';
import { MIB } from '../../core/index.js';
import { retryAfterMs } from '../../system/index.js';
import { type Provider, RateLimited } from '../provider.js';
import { type Attachment, attachmentOf, baseOf, CLOCK_SLACK_MS, chatParts, seek, tokenOf, withFix } from './chat.js';
import { beforePosting, exchange, jsonOf, messageId, Refused } from './post-json.js';

interface Answer {
  ok: boolean;
  error: string;
  needed: string;
  ts: string;
  upload_url: string;
  file_id: string;
  messages: { ts: string; metadata?: { event_payload?: { key?: string } } }[];
  response_metadata: { next_cursor?: string };
}

/** Slack may give these after it has done part of the work. */
const UNSURE = ['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout'];
const FIXES: Record<string, string> = {
  not_in_channel: 'invite the app to the channel with /invite',
  channel_not_found: "give the channel's id, and invite the app if the channel is private",
  invalid_auth: "copy the app's Bot User OAuth Token again",
};
const SECOND_LOOK_MS = 500;

export const slack: Provider<'slack'> = (settings, name, run) => {
  const server = baseOf(settings.api_url ?? 'https://slack.com', `rooms.${name}.api_url`);
  const authorization = { Authorization: `Bearer ${tokenOf(settings.token, name, run)}` };
  const channel = settings.channel.trim();

  /** Only some methods take JSON; the others take a form. */
  async function call(method: string, fields: URLSearchParams | object, timeoutMs: number): Promise<Partial<Answer>> {
    const reply = await exchange({
      url: new URL(`${server}/api/${method}`),
      timeoutMs,
      ...(fields instanceof URLSearchParams
        ? { body: `${fields}`, headers: { ...authorization, 'Content-Type': 'application/x-www-form-urlencoded' } }
        : { json: fields, headers: authorization }),
      explain: (refusal) => ({ reason: jsonOf<Answer>(refusal).error }),
    });
    const answer = jsonOf<Answer>(reply);
    const { ok, error, needed } = answer;
    if (ok === true) return answer;
    if (ok !== false || !error) throw new Error("the reply is not Slack's");
    if (UNSURE.includes(error)) throw new Error(error);
    if (/^rate_?limited$/.test(error)) throw new RateLimited(retryAfterMs(reply));
    throw new Refused(reply.status, withFix(error, needed ? `give the app the scope ${needed}` : FIXES[error]));
  }

  function history(range: Record<string, string>, timeoutMs: number): Promise<Partial<Answer>> {
    return call('conversations.history', new URLSearchParams({ channel, ...range }), timeoutMs);
  }

  async function upload({ name: filename, bytes }: Attachment, timeoutMs: number): Promise<string> {
    const asked = new URLSearchParams({ filename, length: `${bytes.length}` });
    const { upload_url = '', file_id } = await call('files.getUploadURLExternal', asked, timeoutMs);
    const given = new URL(upload_url);
    run.secrets.add(upload_url);
    const replaced = settings.api_url !== undefined && !upload_url.startsWith(`${server}/`);
    const url = replaced ? new URL(server + given.pathname + given.search) : given;
    await exchange({ url, headers: { 'Content-Type': 'application/octet-stream' }, body: bytes, timeoutMs });
    return messageId(file_id);
  }

  return {
    address: `${server} ${channel}`,
    can: { attach: 1024 * MIB, resendWithinMs: 0 },
    // Above this, Slack splits the text by itself.
    compose: (message) => chatParts(message, 'slack', { most: 4000 }),
    async post(post) {
      const { part, key, timeoutMs } = post;
      const file = attachmentOf(post);
      if (file) {
        const id = await beforePosting('the upload', () => upload(file, timeoutMs));
        await call(
          'files.completeUploadExternal',
          { files: [{ id, title: file.name }], channel_id: channel },
          timeoutMs,
        );
        return { id };
      }
      // With a dot in the type, Slack would drop the metadata.
      const metadata = { event_type: 'waybill_delivery', event_payload: { key } };
      const { ts } = await call(
        'chat.postMessage',
        { channel, text: part.text, link_names: false, metadata },
        timeoutMs,
      );
      return { id: messageId(ts) };
    },
    async readBack({ part, timeoutMs }, { id = '' }) {
      // A file is shared some time after it is accepted, in a message whose id is not given.
      if (part.files) return undefined;
      const look = async (): Promise<boolean | undefined> =>
        (await history({ oldest: id, latest: id, inclusive: 'true' }, timeoutMs)).messages?.some(({ ts }) => ts === id);
      const shown = await look();
      return shown === false ? sleep(SECOND_LOOK_MS).then(look) : shown;
    },
    async find({ part, key, since, timeoutMs }) {
      if (part.files) return undefined;
      const oldest = ((since - CLOCK_SLACK_MS) / 1000).toFixed(6);
      return seek(timeoutMs, async (cursor, leftMs) => {
        const page = await history(
          { oldest, include_all_metadata: 'true', limit: '200', ...(cursor && { cursor }) },
          leftMs,
        );
        const ours = page.messages?.find(({ metadata }) => metadata?.event_payload?.key === key);
        return { id: ours?.ts, next: page.response_metadata?.next_cursor };
      });
    },
  };
};
