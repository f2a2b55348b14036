import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { HttpRequest } from '../system/index.js';

/** The second argument of every client method. */
export interface CallOptions {
  rootUrl: string;
  retry: false;
}

export type GoogleRequest = Pick<HttpRequest, 'url' | 'method' | 'headers' | 'body'>;

export function rootOf(apiUrl: URL): string {
  return apiUrl.href.replace(/\/?$/, '/');
}

/**
 * Has a googleapis client word a request without making it. waybill's own HTTP then makes it, and neither retries,
 * redirects nor refreshes unasked. The client's own errors would carry the request and its token.
 */
export async function requestOf(
  call: (options: CallOptions) => Promise<unknown>,
  apiUrl: URL,
  token: string,
): Promise<GoogleRequest> {
  let worded: GoogleRequest | undefined;
  async function adapter(config: { url: URL; method?: string; headers: Headers; body?: unknown }): Promise<object> {
    const { url, method, headers, body } = config;
    worded = {
      url,
      method,
      headers: { ...Object.fromEntries(headers), 'accept-encoding': 'identity', authorization: `Bearer ${token}` },
      body: body instanceof Readable ? await buffer(body) : (body as GoogleRequest['body']),
    };
    return { status: 200, headers: new Headers(), config };
  }
  // The client's own rootUrl would miss uploads, and drop a path prefix.
  await call({ rootUrl: rootOf(apiUrl), retry: false, adapter } as CallOptions);
  return worded as GoogleRequest;
}
