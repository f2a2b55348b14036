import { httpUrl } from '../../system/index.js';
import type { Provider } from '../provider.js';
import { postJson } from './post-json.js';

export const webhook: Provider<'webhook'> = (settings, name) => {
  const url = httpUrl(settings.url, `rooms.${name}.url`);
  url.hash = '';
  return {
    address: url.href,
    // A receiver is free to ignore the key, so sending again could post twice.
    can: { attach: 0, resendWithinMs: 0 },
    compose: ({ text }) => [{ text }],
    async post({ part: { text }, subject, key, timeoutMs }) {
      const reply = await postJson(url, { text, subject }, { 'Idempotency-Key': key }, timeoutMs);
      return { id: reply.headers['x-request-id']?.toString() };
    },
  };
};
