import type { Provider } from '../provider.js';
import { outboxOf } from './outbox.js';

export const file: Provider<'file'> = (_settings, name, run) => {
  const outbox = outboxOf(run, name, '.md');
  return {
    address: outbox.address,
    can: { attach: Number.POSITIVE_INFINITY, resendWithinMs: Number.POSITIVE_INFINITY, stayLocal: true },
    compose: ({ text, attachments }) => [{ text, files: attachments.map((attachment) => attachment.name) }],
    post: async (post) => ({ id: `${post.key}.md`, summary: `written to ${outbox.write(post)}, on this machine only` }),
    readBack: async (post) => outbox.holds(post),
  };
};
