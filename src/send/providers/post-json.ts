import { type HttpReply, type HttpRequest, NoReply, request, retryAfterMs } from '../../system/index.js';
import { NotSent, RateLimited } from '../provider.js';

/** These say that the request was not acted on. A 302 or 303 may come after the message was taken. */
const MOVED = [301, 307, 308];
const LONGEST_REASON = 300;

/** What a service's own error body says. The reason must not hold the token or the address. */
export type Explain = (reply: HttpReply) => { reason?: string; waitMs?: number } | undefined;

export interface Exchange extends Omit<HttpRequest, 'agent'> {
  /** Sent as the body, in place of `body`. */
  json?: object;
  /** Asked about a 4xx. */
  explain?: Explain;
}

/** Makes one request, by default a POST, and gives a 2xx reply. What it throws tells a refusal from a fate that is not known. */
export async function exchange({ json, explain, ...asked }: Exchange): Promise<HttpReply> {
  const reply = await request({
    method: 'POST',
    ...asked,
    ...(json && {
      headers: { 'Content-Type': 'application/json; charset=utf-8', ...asked.headers },
      body: JSON.stringify(json),
    }),
  }).catch((error) => {
    throw error instanceof NoReply && !error.connected
      ? new NotSent(`no connection was made (${error.message})`)
      : error;
  });
  const { status } = reply;
  if (status >= 200 && status < 300) return reply;
  if (MOVED.includes(status)) throw new NotSent(`it has moved to another address (HTTP ${status})`);
  if (status < 400 || status >= 500) throw new Error(`HTTP ${status}`);
  // The body is not quoted whole: it may repeat the address, or the text.
  const said = explain?.(reply);
  if (status === 429) throw new RateLimited(Number.isFinite(said?.waitMs) ? said?.waitMs : retryAfterMs(reply));
  throw new Refused(status, said?.reason);
}

export function postJson(
  url: URL,
  json: object,
  headers: Record<string, string>,
  timeoutMs: number,
): Promise<HttpReply> {
  return exchange({ url, json, headers, timeoutMs });
}

export class Refused extends NotSent {
  readonly status: number;
  readonly reason: string | undefined;

  constructor(status: number, reason: string | undefined) {
    const line = String(reason ?? '').replace(/[\s\p{Cc}]+/gu, ' ');
    // Cut between words: half of a token would get past the mask.
    const brief = line.length > LONGEST_REASON ? line.slice(0, LONGEST_REASON).replace(/\S*$/, '…') : line;
    super(`it refused the message (${[status >= 400 && `HTTP ${status}`, brief].filter(Boolean).join(': ')})`);
    this.status = status;
    this.reason = reason;
  }
}

/** The reply's JSON object, or an empty one: a proxy may answer with a page. A null counts as left out. */
export function jsonOf<Shape extends object>({ body }: HttpReply): Partial<Shape> {
  try {
    return Object(JSON.parse(body.toString(), (_key, value) => value ?? undefined));
  } catch {
    return {};
  }
}

/** A success that should name the message and does not may have come from something other than the service. */
export function messageId(id: unknown): string {
  if (typeof id === 'number' || (typeof id === 'string' && id !== '')) return String(id);
  throw new Error('the reply holds no id');
}

/** For a step that shows nothing in the room, such as an upload: however it fails, nothing was sent. */
export async function beforePosting<Result>(what: string, step: () => Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof NotSent ? error : new NotSent(`${what} failed (${(error as Error).message})`);
  }
}
