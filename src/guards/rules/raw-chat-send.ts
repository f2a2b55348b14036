import { hashOf } from '../address.js';
import type { Guard } from '../guard.js';
import { filledIn, requestsIn } from '../requests.js';

/** Slack's and Telegram's methods send whatever the HTTP method is. */
const SENDING_METHOD = /\/api\/chat\.postMessage(?:$|[/?])|\/bot[^/]*[\d$A-Z][^/]*\/send/;
/** Discord's has an id and a token. An application's own /api/webhooks/stripe has not. */
const WEBHOOK_PATH = /\/api\/(?:v\d+\/)?webhooks\/(?:[\d$]|[^/?]+\/[^/?])/;
const WEBHOOK_VARIABLE = /^\$\{?(?=\w*(?:SLACK|DISCORD|TEAMS|MATTERMOST|G(?:OOGLE_)?CHAT))\w*HOOK/i;

export const rawChatSend: Guard = {
  name: 'raw-chat-send',
  accident: 'A message sent by hand is not screened or recorded, so a retry posts it twice.',
  effect: 'block',
  overridable: true,
  switchable: true,
  check({ commands }, { settings, env }) {
    for (const { address, host, writes } of requestsIn(commands, env)) {
      const full = filledIn(address, env);
      const room = writes
        ? settings.rooms.find((one) => host && one.host === host && one.urlHash === hashOf(full))
        : undefined;
      const path = full.slice(0, 2000);
      const isWebhook =
        writes && (host === 'hooks.slack.com' || WEBHOOK_PATH.test(path) || WEBHOOK_VARIABLE.test(address));
      if (!room && !isWebhook && !SENDING_METHOD.test(path.split('?', 1)[0] as string)) continue;
      const name = room && /^[\w가-힣.-]+$/.test(room.name) ? room.name : undefined;
      const lookUp = name ? '' : '\nTo see the rooms: waybill rooms';
      return `This posts to a chat by hand, with no screen for secrets and no record to stop a second copy. Run: waybill send --room ${name ?? 'ROOM'} --text 'MESSAGE'${lookUp}`;
    }
    return undefined;
  },
};
