import { chatService, filesIn, newSecret } from './chat-service.js';

const CHAT = '-1001234567890';
const TAGS = ['b', 'strong', 'i', 'em', 'u', 's', 'a', 'code', 'pre', 'blockquote'];
const no = (error_code, description, parameters) => [error_code, { ok: false, error_code, description, parameters }];

/** The text as it is shown, or undefined if Telegram could not parse it. */
function parse(html) {
  const open = [];
  let wellFormed = true;
  const text = html.replace(/<(\/?)(\w+)(?: (?:href|class)="[^"<>]*")?>/g, (_, closing, tag) => {
    if (!closing) open.push(tag);
    wellFormed &&= TAGS.includes(tag) && (!closing || open.pop() === tag);
    return '';
  });
  if (!wellFormed || open.length > 0 || /[<>]|&(?!(amp|lt|gt|quot|#\d+);)/.test(text)) return undefined;
  return text.replace(/&(amp|lt|gt|quot);/g, (_, name) => ({ amp: '&', lt: '<', gt: '>', quot: '"' })[name]);
}

export async function startTelegram() {
  const secret = newSecret();
  const token = `4242:${secret}`;
  const keep = (held, chat, message) =>
    chat === CHAT
      ? [200, { ok: true, result: { message_id: held.push(message) } }]
      : no(400, 'Bad Request: chat not found');

  function sendMessage({ json: { chat_id, text: html, parse_mode } }, held) {
    const text = parse_mode === 'HTML' ? parse(html) : html;
    if (text === undefined) return no(400, "Bad Request: can't parse entities");
    if (text.trim() === '') return no(400, 'Bad Request: message text is empty');
    if ([...text].length > 4096 || Buffer.byteLength(html) > 32_768) return no(400, 'Bad Request: message is too long');
    if (html.split('</').length > 101) throw new Error('Telegram would drop formatting');
    return keep(held, chat_id, { text });
  }

  const service = await chatService({
    authorize: ({ params }) => (params[0] === token ? undefined : no(401, 'Unauthorized')),
    refusal: no(403, 'Forbidden: bot was kicked from the supergroup chat'),
    limit: no(429, 'Too Many Requests: retry after 0', { retry_after: 0 }),
    routes: [
      { on: /^POST \/bot([^/]+)\/sendMessage$/, posts: true, answer: sendMessage },
      {
        on: /^POST \/bot([^/]+)\/sendDocument$/,
        posts: true,
        answer: ({ form }, held) => keep(held, form.chat_id, { file: form.document }),
      },
    ],
  });
  return {
    ...service,
    room: { provider: 'telegram', chat: CHAT, token, api_url: service.url },
    secrets: [secret],
    files: filesIn(service.held),
    settles: false,
    confirmed: 'accepted',
  };
}

export const standIns = [{ name: 'telegram', start: startTelegram }];
