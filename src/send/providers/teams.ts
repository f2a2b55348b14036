import { type Part, type Provider, RateLimited } from '../provider.js';
import { chatParts, jsonBytes, webhookOf } from './chat.js';
import { exchange, jsonOf, Refused } from './post-json.js';

/** A card over about 28 KB is dropped after the workflow has said yes, so the margin is wide. */
const MOST_BYTES = 24_000;

export const teams: Provider<'teams'> = (settings, name, run) => {
  const { server, path, query } = webhookOf(settings, name);
  run.secrets.add(query.get('sig') ?? '');
  const url = new URL(`${server}${path}?${query}`);
  return {
    // The signature, which can be renewed, is in the query.
    address: server + path,
    can: { attach: 0, resendWithinMs: 0 },
    compose: (message) => chatParts(message, 'teams', { most: MOST_BYTES, size }),
    async post({ part: { text }, timeoutMs }) {
      const { status, body } = await exchange({
        url,
        json: cardOf(text),
        timeoutMs,
        explain: (refusal) => ({ reason: jsonOf<{ error: { code?: string } }>(refusal).error?.code }),
      });
      const said = body.toString().trim();
      if (status === 202 || said === '')
        return { summary: 'the workflow took it; Teams does not say whether it was posted' };
      // The older connectors answer 200 either way, with "1" or with an error in words.
      if (said === '1') return {};
      const refusal = Number(/returned HTTP error (4\d\d)/.exec(said)?.[1]);
      if (refusal === 429) throw new RateLimited(undefined);
      throw refusal ? new Refused(refusal, undefined) : new Error('the reply does not say that it was taken');
    },
  };
};

function cardOf(text: string): object {
  const content = {
    type: 'AdaptiveCard',
    version: '1.4',
    body: [{ type: 'TextBlock', text, wrap: true }],
    msteams: { width: 'Full' },
  };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

/** It is not stated whether the limit counts UTF-8 or UTF-16, so the larger is taken. */
function size({ text }: Part): number {
  return Math.max(jsonBytes(text), 2 * JSON.stringify(text).length);
}
