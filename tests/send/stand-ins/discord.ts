import { chatService, filesIn, newSecret } from './chat-service.js';

const no = (status, code, message) => [status, { code, message }];

function create({ json, form, query, line }, held) {
  const { content = '', nonce, enforce_nonce, allowed_mentions } = json ?? JSON.parse(form.payload_json);
  const file = form?.['files[0]'];
  const byBot = line.includes('/channels/');
  if (allowed_mentions?.parse?.length !== 0) throw new Error('this message could ping');
  if (content.length > 2000 || nonce?.length > 25) return no(400, 50035, 'Invalid Form Body');
  if (content.trim() === '' && !file) return no(400, 50006, 'Cannot send an empty message');
  const earlier = byBot && enforce_nonce && held.find((message) => message.nonce === nonce);
  if (earlier) return [200, { id: earlier.id }];
  held.push({ id: `${10n ** 18n + BigInt(held.length)}`, text: content, file, nonce, thread: query.get('thread_id') });
  return byBot || query.get('wait') === 'true' ? [200, { id: held.at(-1).id }] : [204];
}

function read({ params, query }, held) {
  const found = held.find(({ id, thread }) => id === params.at(-1) && thread === query.get('thread_id'));
  return found ? [200, { id: found.id }] : no(404, 10008, 'Unknown Message');
}

async function start(token, routes, authorize) {
  const service = await chatService({
    routes,
    authorize,
    refusal: no(403, 50013, 'Missing Permissions'),
    limit: [429, { message: 'You are being rate limited.', retry_after: 0.05, global: false }, { 'Retry-After': '1' }],
  });
  return { ...service, secrets: [token], files: filesIn(service.held), confirmed: 'read_back' };
}

export async function startDiscordWebhook() {
  const token = newSecret();
  const routes = [
    { on: /^POST \/api\/webhooks\/77\/(\w+)$/, posts: true, answer: create },
    { on: /^GET \/api\/webhooks\/77\/(\w+)\/messages\/(\d+)$/, answer: read },
  ];
  const service = await start(token, routes, ({ params }) =>
    params[0] === token ? undefined : no(401, 50027, 'Invalid Webhook Token'),
  );
  const room = { provider: 'discord', url: `http://127.0.0.1:0/api/webhooks/77/${token}`, api_url: service.url };
  return { ...service, room, settles: false };
}

export async function startDiscordBot() {
  const token = newSecret();
  const routes = [
    { on: /^POST \/api\/v10\/channels\/55\/messages$/, posts: true, answer: create },
    { on: /^GET \/api\/v10\/channels\/55\/messages\/(\d+)$/, answer: read },
  ];
  const service = await start(token, routes, ({ headers }) => {
    if (!/^DiscordBot \(\S+, \S+\)/.test(headers['user-agent'])) return no(403, 40333, 'internal network error');
    return headers.authorization === `Bot ${token}` ? undefined : no(401, 0, '401: Unauthorized');
  });
  return { ...service, room: { provider: 'discord', token, channel: '55', api_url: service.url }, settles: true };
}

export const standIns = [
  { name: 'discord webhook', start: startDiscordWebhook },
  { name: 'discord bot', start: startDiscordBot },
];
