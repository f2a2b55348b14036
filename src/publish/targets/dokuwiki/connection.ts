import { MIB } from '../../../core/index.js';
import type { HttpReply } from '../../../system/index.js';
import type { Send } from '../service.js';
import { apiOff, notAnApi, Refused, tooBusy } from './problems.js';
import { callXml, readReply, type Value } from './xml-rpc.js';

export interface Connection {
  /**
   * Throws `Refused` unless the result is one that `fits`: Debian's build gives an empty struct in place of a fault.
   * A call whose reply is lost is made again, unless it is to be made `once`.
   */
  call<Result extends Value>(
    method: string,
    params: Value[],
    fits: (result: Value) => result is Result,
    once?: boolean,
  ): Promise<Result>;
  /** What the publishing account, or someone who is not signed in, gets at an address of the wiki. */
  get(path: string, options?: { asNobody: boolean }): Promise<HttpReply>;
}

const API_OFF = -32605;
/** The largest image, in base64. */
const LARGEST_REPLY = 64 * MIB;

export function connect(base: URL, send: Send): Connection {
  return {
    async get(path, options) {
      const reply = await send({ ...options, url: new URL(path, base), maxReplyBytes: LARGEST_REPLY });
      if (reply.status === 429) throw tooBusy();
      return reply;
    },

    async call(method, params, fits, once) {
      const { status, body } = await send({
        url: new URL('lib/exe/xmlrpc.php', base),
        method: 'POST',
        headers: { 'Content-Type': 'text/xml' },
        body: callXml(method, params),
        maxReplyBytes: LARGEST_REPLY,
        once,
      });
      if (status === 429) throw tooBusy();
      if (status === 401 || status === 403 || status === 413) throw new Refused(method, status);
      const reply = status === 200 ? readReply(body.toString()) : undefined;
      if (!reply) throw notAnApi(status);
      if (!reply.isFault && fits(reply.value)) return reply.value;
      const { faultCode, faultString } = (reply.isFault ? reply.value : {}) as Record<string, Value>;
      throw faultCode === API_OFF ? apiOff() : new Refused(method, status, faultString?.toString());
    },
  };
}
