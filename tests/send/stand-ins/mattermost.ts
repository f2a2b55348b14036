import { chatService, filesIn, newSecret } from './chat-service.js';

const CHANNEL = 'c'.repeat(26);
const no = (status_code, id, message) => [status_code, { id, message, status_code }];
const FORBIDDEN = no(403, 'api.context.permissions.app_error', 'You do not have the appropriate permissions.');
const shown = ({ id, props }) => ({ id, props });

export async function startMattermost() {
  const token = newSecret();
  const uploads = [];

  function create({ json: { channel_id, message, file_ids = [], pending_post_id: pending, props } }, held) {
    if (channel_id !== CHANNEL) return FORBIDDEN;
    if ([...message].length > 16_383) return no(400, 'model.post.is_valid.msg.app_error', 'Invalid message.');
    const earlier = pending && held.find((post) => post.pending === pending && Date.now() - post.at < 30_000);
    if (earlier) return [201, shown(earlier)];
    held.push({ id: `p${held.length}`, text: message, file: uploads[file_ids[0]], pending, props, at: Date.now() });
    return [201, shown(held.at(-1))];
  }

  function read({ params }, held) {
    const post = held.find(({ id }) => id === params[0]);
    return post ? [200, shown(post)] : no(404, 'app.post.get.app_error', 'Unable to get the post.');
  }

  function list({ query }, held) {
    if (!/^\d+$/.test(query.get('since'))) return no(400, 'api.context.invalid_param.app_error', 'Invalid since.');
    const posts = held.filter(({ at }) => at > +query.get('since'));
    return [200, { posts: Object.fromEntries(posts.map((post) => [post.id, shown(post)])) }];
  }

  const upload = ({ form }) =>
    form.channel_id === CHANNEL ? [201, { file_infos: [{ id: `${uploads.push(form.files) - 1}` }] }] : FORBIDDEN;

  const service = await chatService({
    authorize: ({ headers }) =>
      headers.authorization === `Bearer ${token}`
        ? undefined
        : no(401, 'api.context.session_expired.app_error', 'Invalid or expired session, please login again.'),
    refusal: FORBIDDEN,
    limit: [429, 'limit exceeded', { 'Retry-After': '0' }],
    routes: [
      { on: /^POST \/api\/v4\/posts$/, posts: true, answer: create },
      { on: /^POST \/api\/v4\/files$/, answer: upload },
      { on: /^GET \/api\/v4\/posts\/(\w+)$/, answer: read },
      { on: /^GET \/api\/v4\/channels\/c{26}\/posts$/, answer: list },
    ],
  });
  return {
    ...service,
    room: { provider: 'mattermost', url: service.url, channel: CHANNEL, token },
    secrets: [token],
    files: filesIn(service.held),
    settles: true,
    confirmed: 'read_back',
  };
}

export const standIns = [{ name: 'mattermost', start: startMattermost }];
