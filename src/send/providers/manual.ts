import { count } from '../../core/index.js';
import type { Provider } from '../provider.js';
import { outboxOf } from './outbox.js';
import { composeWhole } from './whole.js';

export const manual: Provider<'manual'> = (_settings, name, run) => {
  const outbox = outboxOf(run, name, '.txt');
  return {
    address: outbox.address,
    can: { attach: Number.POSITIVE_INFINITY, resendWithinMs: 0 },
    compose: (message) => composeWhole(message, 'plain'),
    async post(post) {
      const path = outbox.write(post);
      const beside =
        post.files.length > 0 ? ` attach the ${count(post.files.length, 'file')} ${post.key}-* beside it,` : '';
      // Only the person can know that it went, so its fate is unknown until they say.
      throw new Error(`paste the text of ${path} there,${beside} then resolve the delivery.`);
    },
  };
};
