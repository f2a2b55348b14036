import { type HttpReply, NoReply, request } from '../../system/index.js';
import { NotSent, RateLimited } from '../provider.js';

/** These say that the request was not acted on. A 302 or 303 may come after the message was taken. */
const MOVED = [301, 307, 308];

/** Posts once, and gives a 2xx reply. What it throws tells a refusal from a fate that is not known. */
export async function postJson(
  url: URL,
  body: object,
  headers: Record<string, string>,
  timeoutMs: number,
): Promise<HttpReply> {
  const reply = await request({
    url,
    method: 'POST',
    headers: { 'Content-Type': 'application/json; charset=utf-8', ...headers },
    body: JSON.stringify(body),
    timeoutMs,
  }).catch((error) => {
    throw error instanceof NoReply && !error.connected
      ? new NotSent(`no connection was made (${error.message})`)
      : error;
  });
  const { status } = reply;
  if (status >= 200 && status < 300) return reply;
  if (status === 429) throw new RateLimited(retryAfterMs(reply.headers['retry-after']));
  if (MOVED.includes(status)) throw new NotSent(`it has moved to another address (HTTP ${status})`);
  // The body is not quoted: it may repeat the address, or the text.
  throw status >= 400 && status < 500
    ? new NotSent(`it refused the message (HTTP ${status})`)
    : new Error(`HTTP ${status}`);
}

function retryAfterMs(header: string | undefined): number | undefined {
  const waitMs = /^[\d.]+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isFinite(waitMs) ? waitMs : undefined;
}
