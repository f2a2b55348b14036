import { randomBytes } from 'node:crypto';
import { departures } from './discovery.js';
import { parseFields, project } from './fields.js';
import { DriveModel, Refusal } from './model.js';

const PREFIX = '/google';
const ROUTES = Object.entries({
  'about.get': 'GET /about',
  'files.generateIds': 'GET /files/generateIds',
  'files.list': 'GET /files',
  'files.create': 'POST /files',
  'files.get': 'GET /files/:id',
  'files.update': 'PATCH /files/:id',
  'files.export': 'GET /files/:id/export',
  'permissions.list': 'GET /files/:id/permissions',
  'permissions.create': 'POST /files/:id/permissions',
  'permissions.update': 'PATCH /files/:id/permissions/:id',
  'permissions.delete': 'DELETE /files/:id/permissions/:id',
}).map(([name, route]) => [
  name,
  new RegExp(`^${route.replace(' ', ' (?:/upload)?/drive/v3').replaceAll(':id', '([\\w-]+)')}$`),
]);

function readUpload(contentType, bytes) {
  const boundary = `--${/boundary=(.+)/.exec(contentType)[1]}`;
  const [metadata, content] = bytes
    .toString('latin1')
    .split(boundary)
    .slice(1, 3)
    .map((part) => /^\r\ncontent-type: (.*?)\r\n\r\n(.*)\r\n$/s.exec(part));
  if (content[2].length > 5 * 2 ** 20) throw new Refusal(413, 'uploadTooLarge');
  return {
    body: JSON.parse(Buffer.from(metadata[2], 'latin1')),
    media: { type: content[1], bytes: Buffer.from(content[2], 'latin1') },
  };
}

/**
 * Drive on loopback, under a path prefix. `drive.calls` names each call. `drive.fault(call, index)` may give
 * `{ status, reason }` to refuse it, `applied` to act on it first, `hangsUp` to cut the line, and `meanwhile` to run at that moment.
 */
export async function startDrive(serve) {
  const drive = Object.assign(new DriveModel(), {
    calls: [],
    writes: [],
    token: randomBytes(16).toString('hex'),
    fault: () => undefined,
  });
  const sessions = new Map();
  const surprises = [];

  function parse(request, bytes) {
    const url = new URL(request.url, 'http://drive');
    if (sessions.has(url.pathname) && request.method === 'PUT')
      return { ...sessions.get(url.pathname), media: { type: request.headers['content-type'], bytes } };
    const path = url.pathname.startsWith(PREFIX) ? url.pathname.slice(PREFIX.length) : '';
    const [name, route] = ROUTES.find(([, pattern]) => pattern.test(`${request.method} ${path}`)) ?? [];
    if (!name) throw new Error(`no such call: ${request.method} ${url.pathname}`);
    const query = Object.fromEntries(url.searchParams);
    const content =
      query.uploadType === 'multipart'
        ? readUpload(request.headers['content-type'], bytes)
        : { body: bytes.length > 0 ? JSON.parse(bytes) : undefined };
    if (path.startsWith('/upload') !== Boolean(query.uploadType)) throw new Error(`uploadType does not fit ${path}`);
    if (!query.fields && !/export|delete/.test(name)) throw new Error(`${name} names no fields`);
    const ids = route.exec(`${request.method} ${path}`).slice(1);
    return {
      name,
      method: request.method,
      path,
      query,
      ids,
      fields: query.fields && parseFields(query.fields),
      ...content,
    };
  }

  function act(call, response) {
    if (call.query.uploadType === 'resumable' && !call.media) {
      const session = `${PREFIX}/session/${sessions.size}`;
      sessions.set(session, call);
      return () => response.writeHead(200, { Location: url + session }).end();
    }
    const result = drive.methods[call.name](call);
    const reply = Buffer.isBuffer(result) ? undefined : project(result, call.fields);
    surprises.push(...departures({ ...call, reply }));
    return () => response.writeHead(result ? 200 : 204).end(reply ? JSON.stringify(reply) : result);
  }

  const { url } = await serve(async (request, response, bytes) => {
    try {
      const call = parse(request, bytes);
      if (request.headers.authorization !== `Bearer ${drive.token}`)
        throw new Refusal(401, 'authError', 'Invalid Credentials');
      const fault = drive.fault(call, drive.calls.push(call.name) - 1);
      if (call.method !== 'GET') drive.writes.push(call.name);
      const answer = !fault || fault.applied ? act(call, response) : undefined;
      await fault?.meanwhile?.();
      if (fault?.hangsUp) return request.socket.destroy();
      if (fault?.status) throw new Refusal(fault.status, fault.reason ?? 'backendError');
      answer();
    } catch (error) {
      if (!(error instanceof Refusal)) surprises.push(error.message);
      const { status = 400, reason, message } = error;
      response
        .writeHead(status, { 'Retry-After': '0' })
        .end(JSON.stringify({ error: { code: status, message, errors: [{ reason, message }] } }));
    }
  });
  return Object.assign(drive, { url: url + PREFIX, surprises });
}
