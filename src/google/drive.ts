import type { Agent } from 'node:http';
import { Readable } from 'node:stream';
import { drive, type drive_v3 } from 'googleapis/build/src/apis/drive/index.js';
import { type HttpReply, NoReply, patiently, request } from '../system/index.js';
import type { GoogleAccess } from './access.js';
import { DriveError } from './drive-error.js';
import { type Answer, dataIn, errorIn, exportIn, isLimit } from './drive-replies.js';
import { type CallOptions, requestOf, rootOf } from './request-of.js';

export type DriveFile = drive_v3.Schema$File;
export type DrivePermission = drive_v3.Schema$Permission;

export interface DriveLimits {
  timeoutMs: number;
  /** For rate limits, over one call. */
  maxWaitMs: number;
  /** Keeps connections for the calls that can be made twice. */
  agent?: Agent;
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

const LARGEST_MULTIPART = 5_000_000;
/** Drive converts an upload before it answers. */
const UPLOAD_PATIENCE = 6;

/** The googleapis client over waybill's own HTTP, which neither retries, redirects nor refreshes unasked. */
export function driveClient(access: GoogleAccess, apiUrl: URL, { timeoutMs, maxWaitMs, agent }: DriveLimits): Drive {
  const api = drive({ version: 'v3' });
  const rootUrl = rootOf(apiUrl);
  const silence = { calls: 0 };
  let signInFault: unknown;

  /** A sign-in that has failed is not waited for again by each of a thousand calls. */
  async function token(): Promise<string> {
    if (signInFault) throw signInFault;
    return access.token().catch((error) => {
      signInFault = error;
      throw error;
    });
  }

  async function send(method: Method<unknown>, repeatable: boolean, patience = 1): Promise<Answer> {
    let fields = '';
    const exchange = async (): Promise<HttpReply> => {
      const worded = await requestOf((options) => method(api, options), apiUrl, await token());
      fields = worded.url.searchParams.get('fields') ?? '';
      return request({ ...worded, timeoutMs: timeoutMs * patience, agent: repeatable ? agent : undefined });
    };
    const ask = (): Promise<HttpReply> =>
      patiently(exchange, { maxWaitMs, repeatable, isLimit, silence }).catch((error) => {
        throw error instanceof NoReply ? new DriveError(error.message, 0, 'noReply', error.connected) : error;
      });
    let reply = await ask();
    if (reply.status === 401 && (await access.renew())) reply = await ask();
    if (reply.status >= 200 && reply.status < 300) return { ...reply, fields };
    throw errorIn(reply);
  }

  async function upload(fileId: string, name: string, mimeType: string, bytes: Buffer): Promise<void> {
    const params = { fileId, supportsAllDrives: true, fields: 'id', requestBody: { name } };
    if (bytes.length <= LARGEST_MULTIPART) {
      const update: Method<unknown> = (client, options) =>
        client.files.update({ ...params, media: { mimeType, body: Readable.from([bytes]) } }, options);
      dataIn(await send(update, false, UPLOAD_PATIENCE));
      return;
    }
    const start = { url: `${rootUrl}upload/drive/v3/files/{fileId}`, headers: { 'X-Upload-Content-Type': mimeType } };
    const { headers } = await send(
      (client, options) => client.files.update({ ...params, uploadType: 'resumable' }, { ...options, ...start }),
      true,
    );
    const session = new URL(headers.location ?? '', rootUrl);
    if (!headers.location || session.origin !== apiUrl.origin)
      throw new DriveError('it gave no upload address of its own', 0, 'badReply', false);
    const put = { url: session, method: 'PUT', headers: new Headers({ 'Content-Type': mimeType }), body: bytes };
    const finish: Method<unknown> = (_client, options) =>
      (options as unknown as { adapter(call: object): Promise<{ data: unknown }> }).adapter(put);
    dataIn(await send(finish, false, UPLOAD_PATIENCE));
  }

  return {
    upload,
    repeatable: async (method) => dataIn(await send(method, true)),
    once: async (method) => dataIn(await send(method, false)),
    exportAs: async (fileId, mimeType) =>
      exportIn(await send((client, options) => client.files.export({ fileId, mimeType }, options), true)),
  };
}
