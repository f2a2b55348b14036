import { chatService, filesIn, newSecret } from './chat-service.js';

const ROOM = '!ops:example.org';
/** About what a server adds to an event. */
const ENVELOPE_BYTES = 1000;
const PAGE = 10;
const no = (status, errcode, error, more) => [status, { errcode, error, ...more }];
const FORBIDDEN = no(403, 'M_FORBIDDEN', 'User not in room');
const shown = ({ event_id, origin_server_ts, content }) => ({ event_id, origin_server_ts, content });

export async function startMatrix() {
  const [token, otherDevice] = [newSecret(), newSecret()];
  const media = new Map();

  function send({ params: [room, id], json: content, body, headers }, held) {
    if (room !== ROOM) return FORBIDDEN;
    if (body.length + ENVELOPE_BYTES > 65_536) return no(413, 'M_TOO_LARGE', 'event too large');
    if (!content.msgtype || typeof content.body !== 'string') return no(400, 'M_BAD_JSON', 'not a message');
    if (JSON.stringify(content['m.mentions']) !== '{}') throw new Error('this message could ping');
    const transaction = `${headers.authorization} ${id}`;
    const earlier = held.find((event) => event.transaction === transaction);
    if (earlier) return [200, { event_id: earlier.event_id }];
    const seen =
      content.msgtype === 'm.file'
        ? { file: { name: content.body, bytes: media.get(content.url) } }
        : { text: content.body };
    held.push({ event_id: `$e/${held.length}`, origin_server_ts: Date.now(), transaction, content, ...seen });
    return [200, { event_id: held.at(-1).event_id }];
  }

  function read({ params: [room, id] }, held) {
    const event = room === ROOM && held.find(({ event_id }) => event_id === id);
    return event ? [200, shown(event)] : no(404, 'M_NOT_FOUND', 'Event not found.');
  }

  function list({ params: [room], query }, held) {
    if (room !== ROOM || query.get('dir') !== 'b') return FORBIDDEN;
    const from = +query.get('from');
    const chunk = held
      .toReversed()
      .slice(from, from + PAGE)
      .map(shown);
    return [200, { chunk, end: chunk.length > 0 ? `${from + PAGE}` : undefined }];
  }

  function upload({ body }) {
    const content_uri = `mxc://example.org/${media.size}`;
    media.set(content_uri, body);
    return [200, { content_uri }];
  }

  const service = await chatService({
    authorize: ({ headers }) =>
      [token, otherDevice].some((known) => headers.authorization === `Bearer ${known}`)
        ? undefined
        : no(401, 'M_UNKNOWN_TOKEN', 'Invalid access token passed.'),
    refusal: FORBIDDEN,
    limit: no(429, 'M_LIMIT_EXCEEDED', 'Too Many Requests', { retry_after_ms: 20 }),
    routes: [
      { on: /^PUT \/_matrix\/client\/v3\/rooms\/([^/]+)\/send\/m\.room\.message\/([^/]+)$/, posts: true, answer: send },
      { on: /^GET \/_matrix\/client\/v3\/rooms\/([^/]+)\/event\/([^/]+)$/, answer: read },
      { on: /^GET \/_matrix\/client\/v3\/rooms\/([^/]+)\/messages$/, answer: list },
      { on: /^POST \/_matrix\/media\/v3\/upload$/, answer: upload },
    ],
  });
  return {
    ...service,
    room: { provider: 'matrix', url: service.url, channel: ROOM, token },
    secrets: [token, otherDevice],
    otherDevice,
    files: filesIn(service.held),
    settles: true,
    confirmed: 'read_back',
  };
}

export const standIns = [{ name: 'matrix', start: startMatrix }];
