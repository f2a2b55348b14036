import { httpUrl } from '../../system/index.js';
import type { Provider } from '../provider.js';
import { postJson } from './post-json.js';

export const webhook: Provider<'webhook'> = {
  // A receiver is free to ignore the key, so sending again could post twice.
  can: { attach: false, ruleOutDuplicate: false },

  open(settings, name) {
    const url = httpUrl(settings.url, `rooms.${name}.url`);
    url.hash = '';
    return {
      address: url.href,
      async post({ message: { text, subject }, delivery, timeoutMs }) {
        const reply = await postJson(url, { text, subject }, { 'Idempotency-Key': delivery }, timeoutMs);
        return { id: reply.headers['x-request-id']?.toString() };
      },
    };
  },
};
