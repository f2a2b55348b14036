import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { serve } from '../support/server.js';

/** The repository's remote over HTTP, through git's own backend. `intercept` may answer in its place, or after it. */
export async function serveRemote(repo, { password, intercept } = {}) {
  repo.atRemote('config', 'http.receivepack', 'true');
  const { url } = await serve((request, response, body) => {
    if (password && request.headers.authorization !== `Basic ${btoa(`bot:${password}`)}`) {
      return response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
    }
    const [path, query = ''] = request.url.split('?');
    const env = {
      ...repo.env,
      GIT_PROJECT_ROOT: dirname(repo.remote),
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input: body });
    if (intercept?.(request)) return;
    const split = stdout.indexOf('\r\n\r\n');
    response
      .writeHead(200, { 'Content-Type': /Content-Type: (.*)/.exec(stdout.toString('latin1', 0, split))[1] })
      .end(stdout.subarray(split + 4));
  });
  return `${url}/origin.git`;
}
