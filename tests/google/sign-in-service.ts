import { createHash, generateKeyPairSync, randomBytes, verify } from 'node:crypto';
import { serve } from '../support/server.js';

const random = () => randomBytes(20).toString('hex');
const keys = generateKeyPairSync('rsa', { modulusLength: 2048 });

/** Google's consent page, token and revoke endpoints, under a path prefix. It refuses what Google refuses. */
export async function signInService() {
  const client = { client_id: `${random()}.apps.example`, client_secret: random() };
  const codes = new Map();
  const service = {
    clientFile: JSON.stringify({ installed: client }),
    account: {
      type: 'service_account',
      client_email: 'robot@project.example',
      private_key: keys.privateKey.export({ type: 'pkcs8', format: 'pem' }),
    },
    requests: [],
    secrets: [client.client_secret],
    /** Live refresh tokens, with their scope. */
    grants: new Map(),
    /** Access tokens in the order of issue, with their scope. */
    issued: [],
    lifetime: 3599,
    untick: undefined,
    decline: false,
    /** Answers in place of the service. */
    fault: undefined,
  };
  function secret() {
    service.secrets.push(random());
    return service.secrets.at(-1);
  }
  function issue(scope, more = {}) {
    service.issued.push({ token: secret(), scope });
    return [200, { access_token: service.issued.at(-1).token, expires_in: service.lifetime, scope, ...more }];
  }
  const refuse = (error, error_description = 'Bad Request') => [400, { error, error_description }];

  function consent(query) {
    const sound =
      query.client_id === client.client_id &&
      query.response_type === 'code' &&
      query.code_challenge_method === 'S256' &&
      query.access_type === 'offline' &&
      /^http:\/\/127\.0\.0\.1:\d+$/.test(query.redirect_uri);
    if (!sound) return refuse('invalid_request');
    const code = `4/${secret()}`;
    const scope = query.scope.split(' ').filter((url) => !url.endsWith(`/${service.untick}`));
    codes.set(code, { ...query, scope: scope.join(' ') });
    const answer = service.decline ? { error: 'access_denied' } : { code };
    return [302, {}, { Location: `${query.redirect_uri}/?${new URLSearchParams({ state: query.state, ...answer })}` }];
  }

  function token(form) {
    if (form.grant_type === 'urn:ietf:params:oauth:grant-type:jwt-bearer') {
      const [header, body, signature] = form.assertion.split('.');
      const claims = JSON.parse(Buffer.from(body, 'base64url').toString());
      const signed = verify(
        'sha256',
        Buffer.from(`${header}.${body}`),
        keys.publicKey,
        Buffer.from(signature, 'base64url'),
      );
      return signed && claims.iss === 'robot@project.example'
        ? issue(claims.scope)
        : refuse('invalid_grant', 'account not found');
    }
    if (form.client_id !== client.client_id || form.client_secret !== client.client_secret) {
      return [401, { error: 'invalid_client', error_description: 'Unauthorized' }];
    }
    if (form.grant_type === 'refresh_token') {
      const scope = service.grants.get(form.refresh_token);
      return scope ? issue(scope) : refuse('invalid_grant', 'Token has been expired or revoked.');
    }
    const asked = codes.get(form.code);
    codes.delete(form.code);
    const challenge = createHash('sha256').update(form.code_verifier).digest('base64url');
    if (asked?.code_challenge !== challenge || asked.redirect_uri !== form.redirect_uri) return refuse('invalid_grant');
    const refresh_token = secret();
    service.grants.set(refresh_token, asked.scope);
    return issue(asked.scope, { refresh_token });
  }

  const routes = {
    'GET /g/o/oauth2/v2/auth': consent,
    'POST /g/token': token,
    'POST /g/revoke': (form) => (service.grants.delete(form.token) ? [200, {}] : refuse('invalid_token')),
  };
  const { url, stop } = await serve((request, response, body) => {
    const [path, query] = request.url.split('?');
    const route = `${request.method} ${path}`;
    const fields = Object.fromEntries(new URLSearchParams(request.method === 'GET' ? query : body.toString()));
    service.requests.push(route);
    const [status, reply, headers] = service.fault?.(fields) ?? routes[route]?.(fields) ?? [404, {}];
    response.writeHead(status, { 'Content-Type': 'application/json', ...headers }).end(JSON.stringify(reply));
  });
  return Object.assign(service, { url: `${url}/g`, stop });
}
