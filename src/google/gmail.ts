import { Readable } from 'node:stream';
import { gmail } from 'googleapis/build/src/apis/gmail/index.js';
import { type GoogleRequest, requestOf } from './request-of.js';

/** Larger mail goes to the upload address, which takes it without a second layer of base64. */
const LARGEST_INLINE = 3_500_000;

/** The request that sends a whole MIME message from the account that is signed in. */
export function sendRequest(mail: Buffer, apiUrl: URL, token: string): Promise<GoogleRequest> {
  const content =
    mail.length <= LARGEST_INLINE
      ? { requestBody: { raw: mail.toString('base64url') } }
      : { media: { mimeType: 'message/rfc822', body: Readable.from([mail]) } };
  const { messages } = gmail({ version: 'v1' }).users;
  return requestOf((options) => messages.send({ userId: 'me', ...content }, options), apiUrl, token);
}
