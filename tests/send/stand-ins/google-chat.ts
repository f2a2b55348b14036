import { chatService, newSecret } from './chat-service.js';

const no = (code, message) => [code, { error: { code, message } }];

/** It ignores `requestId`, as a webhook may. */
function create({ json: { text, ...others }, body }, held) {
  if (!text || Object.keys(others).length > 0 || body.length > 32_000) return no(400, 'Invalid message.');
  return [200, { name: `spaces/AAAA/messages/m${held.push({ text })}` }];
}

export async function startGoogleChat() {
  const [key, token] = [newSecret(), `${newSecret()}=`];
  const service = await chatService({
    authorize: ({ query }) =>
      query.get('key') === key && query.get('token') === token ? undefined : no(400, 'Invalid request token'),
    refusal: no(403, 'The caller does not have permission'),
    limit: no(429, 'Resource has been exhausted'),
    routes: [{ on: /^POST \/v1\/spaces\/AAAA\/messages$/, posts: true, answer: create }],
  });
  const url = `http://127.0.0.1:0/v1/spaces/AAAA/messages?${new URLSearchParams({ key, token })}`;
  return {
    ...service,
    room: { provider: 'google-chat', url, api_url: service.url },
    secrets: [key, token.slice(0, -1)],
    settles: false,
    confirmed: 'accepted',
  };
}

export const standIns = [{ name: 'google-chat', start: startGoogleChat }];
