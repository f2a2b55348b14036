import type { Agent, ClientRequest, IncomingHttpHeaders } from 'node:http';
import { errorCode, errorText, invalid, MIB } from '../core/index.js';
import type { Detour } from './proxy.js';

export interface HttpRequest {
  url: URL;
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** For the whole exchange, so that a server that drips bytes cannot hold a run. */
  timeoutMs: number;
  maxReplyBytes?: number;
  /** Keeps connections for further requests. Never for one that delivers: a reset on a stale socket looks like a lost reply. */
  agent?: Agent;
}

export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** No whole reply came. Only when `connected` is false is it certain that the server got nothing. */
export class NoReply extends Error {
  readonly connected: boolean;

  constructor(reason: string, connected: boolean) {
    super(reason);
    this.connected = connected;
  }
}

/** Undefined unless it is JSON: a proxy may answer with a page. */
export function jsonIn(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

/** Asking again would only bring as much again. */
export class ReplyTooLarge extends NoReply {}

/** Parses an address from the settings. The error names the setting, since the address may be a secret. */
export function httpUrl(address: string, setting: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw invalid(`${setting} is not an http or https address.`, `Correct it: waybill config set ${setting} https://…`);
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(hostname);
}

/** For an address that is given credentials. */
export function requireEncryption(url: URL, setting: string): void {
  if (url.protocol === 'https:' || isLoopback(url.hostname)) return;
  throw invalid(
    `${setting} is an http address, so its credentials would cross the network unencrypted.`,
    `Use https: waybill config set ${setting} https://…`,
  );
}

/** The way through the proxy that the usual variables name, if there is one. Loopback never takes it. */
async function findDetour(url: URL, timeoutMs: number): Promise<Detour | undefined> {
  const variable = [`${url.protocol.slice(0, -1)}_proxy`, 'all_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .find((name) => process.env[name]?.trim());
  if (!variable || isLoopback(url.hostname)) return undefined;
  const { detourFor } = await import('./proxy.js');
  return detourFor(url, variable, timeoutMs).catch((error) => Promise.reject(new NoReply(errorText(error), false)));
}

/** One request on a connection of its own. It never retries and never follows a redirect: both could deliver twice. */
export async function request({
  url,
  method = 'GET',
  headers,
  body,
  timeoutMs,
  maxReplyBytes = 32 * MIB,
  agent,
}: HttpRequest): Promise<HttpReply> {
  const deadline = performance.now() + timeoutMs;
  const detour = await findDetour(url, timeoutMs);
  const secure = (detour?.url ?? url).protocol === 'https:';
  const client = secure ? await import('node:https') : await import('node:http');
  let outgoing: ClientRequest;
  try {
    outgoing = client.request(detour?.url ?? url, {
      method,
      agent: agent ?? false,
      ...detour?.options,
      headers: { 'User-Agent': 'waybill', ...detour?.options.headers, ...headers },
    });
  } catch (error) {
    throw new NoReply(`its address or credentials cannot be put in a request: ${errorText(error)}`, false);
  }
  return new Promise((resolve, reject) => {
    let connected = false;
    const timer = setTimeout(() => fail(`no answer in ${timeoutMs / 1000} s`), deadline - performance.now());
    function fail(reason: string, Kind = NoReply): void {
      clearTimeout(timer);
      reject(new Kind(reason, connected));
      outgoing.destroy();
    }
    const onError = (error: Error): void =>
      fail(`${errorCode(error) ?? errorText(error)}${detour ? ', by way of the proxy' : ''}`);

    outgoing.on('error', onError).on('socket', (socket) => {
      connected = agent !== undefined && !detour && !socket.connecting;
      if (connected) return;
      socket.once(secure ? 'secureConnect' : 'connect', () => {
        connected = true;
      });
    });
    outgoing.on('response', (incoming) => {
      if (detour && url.protocol === 'http:' && incoming.statusCode === 407) {
        connected = false;
        return fail('the proxy answered HTTP 407');
      }
      const chunks: Buffer[] = [];
      let size = 0;
      incoming.on('error', onError).on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > maxReplyBytes) fail(`the reply is over ${maxReplyBytes / MIB} MiB`, ReplyTooLarge);
      });
      incoming.on('end', () => {
        clearTimeout(timer);
        resolve({ status: incoming.statusCode ?? 0, headers: incoming.headers, body: Buffer.concat(chunks) });
      });
    });
    outgoing.end(body);
  });
}
