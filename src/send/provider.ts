import type { RoomSettings, Run } from '../core/index.js';
import type { Message } from './message.js';

/** One attempt to hand a message to a room. */
export interface Post {
  message: Message;
  /** The same for every attempt at this delivery. */
  delivery: string;
  timeoutMs: number;
}

export interface Posted {
  /** The service's own id for the message. */
  id?: string;
  summary?: string;
}

/** A room as its provider reaches it. */
export interface Channel {
  /** What makes it this room whatever its name: server and channel. Only its digest is stored. */
  address: string;
  /** Makes one request and never retries. It throws `NotSent` or `RateLimited` only when nothing can have arrived. */
  post(post: Post): Promise<Posted>;
  /** Whether the room holds the message now. Left out where the service cannot be asked. */
  readBack?(post: Post, posted: Posted): Promise<boolean>;
}

/** Only what is particular to one service. The screen, the gate, the ledger and waiting are elsewhere. */
export interface Provider<Name extends RoomSettings['provider']> {
  can: {
    attach: boolean;
    /** Posting the same delivery again cannot make a second message. */
    ruleOutDuplicate: boolean;
  };
  /** Reads and checks the room's settings. It makes no request. */
  open(settings: Extract<RoomSettings, { provider: Name }>, name: string, run: Run): Channel;
}

/** It is certain that the room got nothing. */
export class NotSent extends Error {}

export class RateLimited extends NotSent {
  readonly waitMs: number | undefined;

  constructor(waitMs: number | undefined) {
    super('it is limiting the rate of messages (HTTP 429)');
    this.waitMs = waitMs;
  }
}
