import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { drive, type drive_v3 } from 'googleapis/build/src/apis/drive/index.js';
import { type HttpReply, NoReply, request } from '../system/index.js';
import type { GoogleAccess } from './access.js';
import { DriveError } from './drive-error.js';
import { type CallOptions, requestOf, rootOf } from './request-of.js';

export type DriveFile = drive_v3.Schema$File;
export type DrivePermission = drive_v3.Schema$Permission;

export interface DriveLimits {
  timeoutMs: number;
  /** For rate limits, over one call. */
  maxWaitMs: number;
}

type Method<Data> = (api: drive_v3.Drive, options: CallOptions) => Promise<{ data: Data }>;

export interface Drive {
  /** For a call that can safely be made twice: it is repeated after a lost reply or a 5xx. */
  repeatable<Data>(method: Method<Data>): Promise<Data>;
  /** For any other. It is made again only when Drive has said that it did nothing. */
  once<Data>(method: Method<Data>): Promise<Data>;
  exportAs(fileId: string, mimeType: string): Promise<Buffer>;
  /** Replaces a file's content, and sets its name. */
  upload(fileId: string, name: string, mimeType: string, bytes: Buffer): Promise<void>;
}

const RATE_LIMITS = ['rateLimitExceeded', 'userRateLimitExceeded'];
const MOST_REPEATS = 3;
const LARGEST_MULTIPART = 5_000_000;
/** Drive converts an upload before it answers. */
const UPLOAD_PATIENCE = 6;

/** The googleapis client over waybill's own HTTP, which neither retries, redirects nor refreshes unasked. */
export function driveClient(access: GoogleAccess, apiUrl: URL, { timeoutMs, maxWaitMs }: DriveLimits): Drive {
  const api = drive({ version: 'v3' });
  const rootUrl = rootOf(apiUrl);

  async function exchange(method: Method<unknown>, patience: number): Promise<HttpReply> {
    const worded = await requestOf((options) => method(api, options), apiUrl, await access.token());
    return request({ ...worded, timeoutMs: timeoutMs * patience }).catch((error) => {
      throw error instanceof NoReply ? new DriveError(error.message, 0, 'noReply', error.connected) : error;
    });
  }

  async function send(method: Method<unknown>, mostRepeats: number, patience = 1): Promise<HttpReply> {
    const deadline = performance.now() + maxWaitMs;
    for (let repeats = 0, waits = 0, renewed = false; ; ) {
      const reply = await exchange(method, patience).catch((error) =>
        error instanceof DriveError ? error : Promise.reject(error),
      );
      if (!(reply instanceof DriveError) && reply.status >= 200 && reply.status < 300) return reply;
      const error = reply instanceof DriveError ? reply : errorIn(reply);
      if (error.status === 429 || RATE_LIMITS.includes(error.reason)) {
        const told = reply instanceof DriveError ? Number.NaN : Number.parseFloat(reply.headers['retry-after'] ?? '');
        const pauseMs =
          (Number.isNaN(told) ? 1000 * 2 ** waits : Math.max(told * 1000, 50 * 2 ** waits)) * (1 + Math.random() / 4);
        waits++;
        if (performance.now() + pauseMs > deadline) throw error;
        await sleep(pauseMs);
      } else if (error.status === 401 && !renewed && (await access.renew())) renewed = true;
      else if (error.mayHaveApplied && repeats < mostRepeats) await sleep(100 * 3 ** repeats++);
      else throw repeats > 0 && error.status === 0 ? new DriveError(error.message, 0, error.reason, true) : error;
    }
  }

  async function upload(fileId: string, name: string, mimeType: string, bytes: Buffer): Promise<void> {
    const params = { fileId, supportsAllDrives: true, fields: 'id', requestBody: { name } };
    if (bytes.length <= LARGEST_MULTIPART) {
      await send(
        (client, options) =>
          client.files.update({ ...params, media: { mimeType, body: Readable.from([bytes]) } }, options),
        0,
        UPLOAD_PATIENCE,
      );
      return;
    }
    const start = { url: `${rootUrl}upload/drive/v3/files/{fileId}`, headers: { 'X-Upload-Content-Type': mimeType } };
    const { headers } = await send(
      (client, options) => client.files.update({ ...params, uploadType: 'resumable' }, { ...options, ...start }),
      MOST_REPEATS,
    );
    const session = new URL(headers.location ?? '', rootUrl);
    if (!headers.location || session.origin !== apiUrl.origin)
      throw new DriveError('it gave no upload address of its own', 0, 'badReply', false);
    const put = { url: session, method: 'PUT', headers: new Headers({ 'Content-Type': mimeType }), body: bytes };
    await send(
      (_client, options) => (options as unknown as { adapter(call: object): Promise<{ data: unknown }> }).adapter(put),
      0,
      UPLOAD_PATIENCE,
    );
  }

  return {
    upload,
    repeatable: async (method) => dataIn(await send(method, MOST_REPEATS)),
    once: async (method) => dataIn(await send(method, 0)),
    exportAs: async (fileId, mimeType) =>
      (await send((client, options) => client.files.export({ fileId, mimeType }, options), MOST_REPEATS)).body,
  };
}

function dataIn<Data>({ status, body }: HttpReply): Data {
  try {
    return status === 204 ? ({} as Data) : JSON.parse(body.toString());
  } catch {
    throw new DriveError('its reply is not JSON', status, 'badReply', true);
  }
}

function errorIn(reply: HttpReply): DriveError {
  let said: { message?: string; errors?: { reason?: string }[] } | undefined;
  try {
    said = JSON.parse(reply.body.toString()).error;
  } catch {
    // A proxy's error page says no more than its status.
  }
  const { status } = reply;
  return new DriveError(
    String(said?.message ?? `HTTP ${status}`).slice(0, 300),
    status,
    said?.errors?.[0]?.reason ?? '',
    status >= 500 || status === 408,
  );
}
