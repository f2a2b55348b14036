import { isBeforeSetBack, messageIds, type SendRecord } from './records.js';

export interface Intent {
  content: string;
  /** The user's key, as the ledger stores it. */
  key?: string;
  windowMs: number;
  now: number;
}

export type Decision =
  /** `resumes` is an earlier attempt that failed. With `despite`, a person must first agree to go ahead despite that send. */
  | { kind: 'send'; key: string; resumes?: SendRecord; despite?: SendRecord }
  | { kind: 'already sent' | 'in flight' | 'unknown' | 'key taken'; record: SendRecord };

/** Whether a message may go to one room, given that room's records of the same content or key, oldest first. */
export function decide(records: readonly SendRecord[], { content, key, windowMs, now }: Intent): Decision {
  const sendUnder = (chosen: string, despite?: SendRecord): Decision => ({
    kind: 'send',
    key: chosen,
    despite,
    resumes: records.find((record) => record.key === chosen),
  });
  const standing = records.filter((record) => record.state !== 'failed' || messageIds(record).length > 0);
  const underKey = standing.find((record) => record.key === key);
  if (underKey && underKey.content !== content) return { kind: 'key taken', record: underKey };
  if (underKey?.state === 'sent') return { kind: 'already sent', record: underKey };

  const sameText = standing.filter((record) => record.content === content);
  const inFlight = sameText.find(({ state }) => state === 'sending');
  if (inFlight) return { kind: 'in flight', record: inFlight };
  if (underKey) return underKey.state === 'unknown' ? { kind: 'unknown', record: underKey } : sendUnder(underKey.key);

  const unknown = sameText.find(({ state }) => state === 'unknown');
  const sent = sameText.filter(({ state }) => state === 'sent');
  const last = sent.at(-1);
  const halfSent = sameText.slice(last ? sameText.indexOf(last) : 0).findLast(({ state }) => state === 'failed');
  // After a failure a new key is more likely a retry than a wish to have the first parts twice.
  // One from before the clock was put back may be the latest, wherever it sorts.
  const undated = sameText.find((record) => record.state === 'failed' && isBeforeSetBack(record, now));
  if (key !== undefined) return sendUnder(key, unknown ?? halfSent ?? undated);
  if (unknown) return { kind: 'unknown', record: unknown };

  // A send that is dated years ahead, by a clock that was wrong, must not swallow every repeat until then.
  const recent = sent.findLast(({ started_at }) => Math.abs(now - started_at) < windowMs);
  if (recent) return { kind: 'already sent', record: recent };
  // The count makes each approved repeat a delivery of its own, and the same one for runs that race.
  return halfSent ? sendUnder(halfSent.key) : sendUnder(`text:${content}:${sent.length}`, last);
}
