import * as z from 'zod/mini';
import { type HttpReply, jsonIn, mayHaveApplied } from '../system/index.js';
import { DriveError } from './drive-error.js';

/** A reply, with the `fields` that its request asked for. */
export interface Answer extends HttpReply {
  fields: string;
}

const RATE_LIMITS = ['rateLimitExceeded', 'userRateLimitExceeded'];
const ID = z.string().check(z.minLength(1));
const FILE = z.looseObject({ id: ID, name: z.optional(z.string()), parents: z.optional(z.array(ID)) });
const PERMISSION = z.looseObject({
  id: ID,
  role: z.string(),
  emailAddress: z.optional(z.string()),
  permissionDetails: z.optional(z.array(z.looseObject({}))),
});
/** What Drive never leaves out of a reply that was asked for it. */
const ALWAYS_GIVEN = {
  id: ID,
  ids: z.array(ID).check(z.minLength(1)),
  user: z.looseObject({}),
  files: z.array(FILE),
  permissions: z.array(PERMISSION),
};
const REPLY = z.partial(z.extend(FILE, { ...ALWAYS_GIVEN, nextPageToken: z.string() }));

/** A list that is missing must not pass for an empty one, nor a proxy's page for a write that took effect. */
export function dataIn<Data>({ status, body, fields }: Answer): Data {
  if (status === 204 && !fields) return {} as Data;
  const { data } = REPLY.safeParse(jsonIn(body));
  const asked = fields.replace(/\(.*\)/, '').split(',');
  if (!data || asked.some((field) => field in ALWAYS_GIVEN && !(field in data))) throw notAskedFor(status);
  return data as Data;
}

/** A proxy's page would be taken for someone's edit. */
export function exportIn({ status, headers, body }: HttpReply): Buffer {
  if (headers['content-type']?.startsWith('text/html')) throw notAskedFor(status);
  return body;
}

export function isLimit(reply: HttpReply): boolean {
  return reply.status >= 400 && RATE_LIMITS.includes(errorIn(reply).reason);
}

export function errorIn(reply: HttpReply): DriveError {
  // A proxy's error page says no more than its status.
  const said: { message?: string; errors?: { reason?: string }[] } | undefined = Object(jsonIn(reply.body)).error;
  const { status } = reply;
  return new DriveError(
    String(said?.message ?? `HTTP ${status}`).slice(0, 300),
    status,
    said?.errors?.[0]?.reason ?? '',
    mayHaveApplied(reply),
  );
}

function notAskedFor(status: number): DriveError {
  return new DriveError('its reply is not what was asked for', status, 'badReply', true);
}
