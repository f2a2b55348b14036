import { MIB, type Run } from '../../../core/index.js';
import {
  type HttpReply,
  httpUrl,
  jsonIn,
  NoReply,
  patiently,
  request,
  requireEncryption,
} from '../../../system/index.js';
import { prefixOf, publishing } from '../../../wiki/index.js';
import * as problems from './problems.js';

const { LIMITS, PROTOCOL, PROTOCOL_HEADER, PUBLISH_PATH, REFUSAL, REPLY } = publishing;

export interface Server {
  /** The target's name. */
  name: string;
  url: string;
  token: string;
  silence: { calls: number };
}

/** A request is given more time for each call, and for its size on a line of 1 Mbit/s. */
const TIME = { perCallMs: 1000, bytesPerMs: 125 };
/** Up to this size a request is read even by a server that refuses it. */
const SMALL_BYTES = 16_384;

/** One request with these calls, each as JSON, and their files. Every call can be made twice, so a lost one is. */
export async function exchange(
  run: Run,
  server: Server,
  calls: readonly string[],
  files: readonly Uint8Array[],
): Promise<publishing.Reply> {
  const { name } = server;
  const line = `{"calls":[${calls.join(',')}],"files":[${files.map(({ length }) => length).join(',')}]}\n`;
  const body = Buffer.concat([Buffer.from(line), ...files]);
  const moreMs = TIME.perCallMs * calls.length + Math.round(body.length / TIME.bytesPerMs);
  const outcome = await post(run, server, body, moreMs);
  // A server that refuses a token reads no body, so its answer to a large one may be cut off, or be about the size.
  const inDoubt = outcome instanceof NoReply ? outcome.connected : outcome.status === 413 || outcome.status === 502;
  if (inDoubt && body.length > SMALL_BYTES) await exchange(run, server, [], []);
  if (outcome instanceof NoReply) throw problems.noAnswer(name, outcome);
  const reply = replyOf(name, outcome);
  if (reply?.answers.length !== calls.length) throw problems.noAnswer(name, 'it is not what was asked for');
  return reply;
}

async function post(
  run: Run,
  { name, url: address, token, silence }: Server,
  body: Buffer,
  moreMs: number,
): Promise<HttpReply | NoReply> {
  const setting = `publish.targets.${name}.url`;
  const base = httpUrl(address, setting);
  requireEncryption(base, setting);
  if (!/^[\w-]+$/.test(token.trim())) throw problems.badToken(name);
  run.secrets.add(token.trim());
  const headers = {
    Authorization: `Bearer ${token.trim()}`,
    [PROTOCOL_HEADER]: String(PROTOCOL),
    'Content-Type': 'application/octet-stream',
    'Content-Length': String(body.length),
  };
  const url = new URL(base.origin + prefixOf(base) + PUBLISH_PATH);
  const { timeout_seconds, max_wait_seconds } = (await run.settings()).send;
  const timeoutMs = timeout_seconds * 1000 + moreMs;
  return patiently(() => request({ url, method: 'POST', headers, body, timeoutMs, maxReplyBytes: 256 * MIB }), {
    maxWaitMs: max_wait_seconds * 1000,
    silence,
    repeatable: true,
  }).catch((error) => (error instanceof NoReply ? error : Promise.reject(error)));
}

function replyOf(name: string, { status, headers, body }: HttpReply): publishing.Reply | undefined {
  const version = Number(headers[PROTOCOL_HEADER]);
  if (!version) {
    if (status === 413) throw problems.proxyLimit(name, LIMITS.requestBytes);
    if (status === 429) throw problems.rateLimited(name);
    throw status >= 500 || status === 408 ? problems.noAnswer(name, `HTTP ${status}`) : problems.notOpen(name, status);
  }
  if (version !== PROTOCOL) throw problems.otherProtocol(name, version, PROTOCOL);
  if (status === 401) throw problems.tokenRefused(name);
  if (status === 200) return REPLY.safeParse(jsonIn(body)).data;
  const refusal = REFUSAL.safeParse(jsonIn(body)).data;
  throw refusal ? problems.refused(refusal) : problems.noAnswer(name, `HTTP ${status}`);
}
