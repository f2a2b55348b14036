import { invalid } from '../../core/index.js';
import type { Provider } from '../provider.js';
import { chatParts, jsonBytes, webhookOf } from './chat.js';
import { exchange, jsonOf, messageId } from './post-json.js';

/** The limit of 32,000 bytes is on the whole message, to which the service adds. */
const MOST_BYTES = 30_000;

export const googleChat: Provider<'google-chat'> = (settings, name, run) => {
  const { server, path, query } = webhookOf(settings, name);
  const space = /\/spaces\/([^/]+)\/messages$/.exec(path)?.[1];
  if (!space) {
    throw invalid(
      `rooms.${name}.url is not a Google Chat webhook's address, which holds /spaces/ID/messages.`,
      `Copy it from the space's Apps & integrations, then: waybill config set rooms.${name}.url URL`,
    );
  }
  for (const secret of ['key', 'token']) run.secrets.add(query.get(secret) ?? '');
  return {
    address: `${server} ${space} ${query.get('threadKey') ?? ''}`,
    // Google does not say whether a webhook honours `requestId`, or for how long, so nothing rests on it.
    can: { attach: 0, resendWithinMs: 0 },
    compose: (message) => chatParts(message, 'google-chat', { most: MOST_BYTES, size: jsonBytes }),
    async post({ part: { text }, key, timeoutMs }) {
      const url = new URL(`${server}${path}?${query}`);
      url.searchParams.set('requestId', key);
      const reply = await exchange({
        url,
        json: { text },
        timeoutMs,
        explain: (refusal) => ({ reason: jsonOf<{ error: { message?: string } }>(refusal).error?.message }),
      });
      return { id: messageId(jsonOf<{ name: string }>(reply).name) };
    },
  };
};
