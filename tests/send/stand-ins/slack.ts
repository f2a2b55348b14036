import { createEmulator } from 'emulate';
import { onTestFinished } from 'vitest';
import { chatService, filesIn, newSecret } from './chat-service.js';

const CHANNEL = 'C000000001';
/** Far fewer than are asked for, as for an app outside the Marketplace. */
const PAGE = 15;
const yes = (fields) => [200, { ok: true, ...fields }];
const no = (error) => [200, { ok: false, error }];

export async function startSlack() {
  const token = newSecret();
  const uploads = new Map();
  let clock = 0;
  const nextTs = () => `${Math.floor(Date.now() / 1000)}.${`${++clock}`.padStart(6, '0')}`;

  function postMessage({ json: { channel, text, metadata } }, held) {
    if (channel !== CHANNEL) return no('channel_not_found');
    if (!text) return no('no_text');
    if (text.length > 4000) throw new Error('Slack would split this by itself');
    held.push({ ts: nextTs(), text, metadata: /^\w+$/.test(metadata?.event_type ?? '') ? metadata : undefined });
    return yes({ channel, ts: held.at(-1).ts });
  }

  function history(
    { form: { channel, oldest = 0, latest = Infinity, inclusive, cursor = 0, include_all_metadata } },
    held,
  ) {
    if (channel !== CHANNEL) return no('channel_not_found');
    const all = held
      .filter(({ ts }) => (inclusive === 'true' ? +ts >= +oldest && +ts <= +latest : +ts > +oldest && +ts < +latest))
      .map(({ ts, text, metadata }) => ({ ts, text, metadata: include_all_metadata === 'true' ? metadata : undefined }))
      .reverse();
    const end = +cursor + PAGE;
    return yes({
      messages: all.slice(+cursor, end),
      response_metadata: { next_cursor: end < all.length ? `${end}` : '' },
    });
  }

  function uploadUrl({ form: { filename, length } }) {
    if (!filename || !(+length > 0)) return no('invalid_arguments');
    const id = `F${uploads.size + 1}`;
    uploads.set(id, { name: filename, length: +length });
    // Only `api_url` leads back from this address to the stand-in.
    return yes({ file_id: id, upload_url: `http://127.0.0.1:0/upload/v1/${id}` });
  }

  function upload({ params: [id], body }) {
    if (uploads.get(id)?.length !== body.length) return [400];
    uploads.get(id).bytes = body;
    return [200, `OK - ${body.length}`];
  }

  function complete({ json: { files, channel_id } }, held) {
    if (channel_id !== CHANNEL) return no('channel_not_found');
    const file = uploads.get(files[0].id);
    if (!file?.bytes || file.shared) return no('file_not_found');
    file.shared = true;
    held.push({ ts: nextTs(), file });
    return yes({ files });
  }

  const service = await chatService({
    authorize: ({ line, headers }) =>
      line.includes('/api/') && headers.authorization !== `Bearer ${token}` ? no('invalid_auth') : undefined,
    refusal: no('not_in_channel'),
    limit: [429, { ok: false, error: 'ratelimited' }, { 'Retry-After': '0' }],
    routes: [
      { on: /^POST \/api\/chat\.postMessage$/, posts: true, answer: postMessage },
      { on: /^POST \/api\/conversations\.history$/, answer: history },
      { on: /^POST \/api\/files\.getUploadURLExternal$/, answer: uploadUrl },
      { on: /^POST \/upload\/v1\/(\w+)$/, answer: upload },
      { on: /^POST \/api\/files\.completeUploadExternal$/, posts: true, answer: complete },
    ],
  });
  return {
    ...service,
    room: { provider: 'slack', channel: CHANNEL, token, api_url: service.url },
    secrets: [token],
    files: filesIn(service.held),
    othersSay: (count) => service.held.push(...Array.from({ length: count }, () => ({ ts: nextTs() }))),
    settles: true,
    confirmed: 'read_back',
  };
}

/** Someone else's reading of Slack's API. It is lax, and cannot be made to fail. */
async function startEmulator() {
  const token = newSecret();
  const emulator = await createEmulator({ service: 'slack', hostname: '127.0.0.1', port: 0 });
  onTestFinished(() => emulator.close());
  const local = (address) => address.replace('//localhost:', '//127.0.0.1:');
  const headers = { Authorization: `Bearer ${token}` };
  async function history() {
    const body = new URLSearchParams({ channel: CHANNEL });
    const reply = await fetch(`${local(emulator.url)}/api/conversations.history`, { method: 'POST', headers, body });
    return (await reply.json()).messages.reverse();
  }
  async function download({ name, url_private }) {
    return { name, bytes: Buffer.from(await (await fetch(local(url_private), { headers })).arrayBuffer()) };
  }
  return {
    room: { provider: 'slack', channel: CHANNEL, token, api_url: local(emulator.url) },
    secrets: [token],
    messages: async () => (await history()).map(({ text }) => text).filter(Boolean),
    files: async () => Promise.all((await history()).flatMap(({ files = [] }) => files).map(download)),
    settles: true,
    confirmed: 'read_back',
    splits: true,
  };
}

export const standIns = [
  { name: 'slack', start: startSlack },
  { name: 'slack (emulate)', start: startEmulator },
];
