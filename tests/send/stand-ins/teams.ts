import { chatService, newSecret } from './chat-service.js';

const no = (status, code, headers) => [status, { error: { code } }, headers];

/** A workflow says 202 to anything, and fails later where nobody sees it. */
function invoke({ json, body }, held) {
  const [{ contentType, content }] = json.attachments;
  if (contentType !== 'application/vnd.microsoft.card.adaptive' || content.type !== 'AdaptiveCard')
    throw new Error('the workflow would find no card');
  if (body.length > 28_000) throw new Error('the workflow would drop this card for its size');
  if (!content.body.every(({ wrap }) => wrap)) throw new Error('the text would be cut at the first line');
  held.push({ text: content.body.map(({ text }) => text).join('\n') });
  return [202];
}

export async function startTeams() {
  const sig = newSecret();
  const service = await chatService({
    authorize: ({ query }) =>
      query.get('sig') === sig && query.get('sp') === '/triggers/manual/run'
        ? undefined
        : no(401, 'AuthorizationFailed'),
    refusal: no(400, 'WorkflowTriggerIsNotEnabled'),
    limit: no(429, 'WorkflowRequestsThrottled', { 'Retry-After': '0' }),
    routes: [{ on: /^POST \/workflows\/f1\/triggers\/manual\/paths\/invoke$/, posts: true, answer: invoke }],
  });
  const url = `http://127.0.0.1:0/workflows/f1/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sig=${sig}`;
  return {
    ...service,
    room: { provider: 'teams', url, api_url: service.url },
    secrets: [sig],
    settles: false,
    confirmed: 'accepted',
  };
}

export const standIns = [{ name: 'teams', start: startTeams }];
