import type { SendRecord } from './records.js';

export interface Intent {
  content: string;
  /** The user's key, as the ledger stores it. */
  key?: string;
  windowMs: number;
  now: number;
  ruleOutDuplicate: boolean;
}

export type Decision =
  /** With `despite`, a person must first agree to go ahead despite that earlier send. */
  | { kind: 'send'; key: string; despite?: SendRecord }
  | { kind: 'already sent' | 'in flight' | 'unknown' | 'key taken'; record: SendRecord };

/** Whether a message may go to one room, given that room's records of the same content or key, oldest first. */
export function decide(records: readonly SendRecord[], intent: Intent): Decision {
  const { content, key, windowMs, now, ruleOutDuplicate } = intent;
  const standing = records.filter(({ state }) => state !== 'failed');
  const underKey = standing.find((record) => record.key === key);
  if (underKey && underKey.content !== content) return { kind: 'key taken', record: underKey };
  if (underKey?.state === 'sent') return { kind: 'already sent', record: underKey };

  const sameText = standing.filter((record) => record.content === content);
  const inFlight = sameText.find(({ state }) => state === 'sending');
  if (inFlight) return { kind: 'in flight', record: inFlight };

  const unknown = underKey ?? sameText.find(({ state }) => state === 'unknown');
  if (key !== undefined && !underKey) return { kind: 'send', key, despite: unknown };

  const sent = sameText.filter(({ state }) => state === 'sent');
  const last = sent.at(-1);
  if (unknown) return ruleOutDuplicate ? { kind: 'send', key: unknown.key } : { kind: 'unknown', record: unknown };
  if (last && now - last.started_at < windowMs) return { kind: 'already sent', record: last };
  // The count makes each approved repeat a delivery of its own, and the same one for runs that race.
  return { kind: 'send', key: `text:${content}:${sent.length}`, despite: last };
}
