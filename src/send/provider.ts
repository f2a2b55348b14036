import type { RoomSettings, Run } from '../core/index.js';
import type { Message } from './message.js';

/** What one request carries. It is stored as JSON until the delivery is complete, so that a rerun resumes the same split. */
export interface Part {
  /** In the provider's dialect, within its limit. A dry run shows it. */
  text: string;
  /** For a provider that takes a second form. */
  html?: string;
  /** The names of the attachments that go with this part. */
  files?: string[];
}

/** One attempt to hand one part to a room. */
export interface Post {
  part: Part;
  subject?: string;
  /** The attachments that the part names. */
  files: Message['attachments'];
  /** The same for every attempt at this part, and unique to it: at most 25 characters of `[a-z0-9-]`. */
  key: string;
  /** When the first attempt at it began, in epoch milliseconds. */
  since: number;
  timeoutMs: number;
}

export interface Posted {
  /** The service's own id for the message. */
  id?: string;
  summary?: string;
  /** Set when it arrived in part, and sending again would repeat it for the rest. It is `failed`, and is not sent again. */
  shortfall?: string;
}

/** A room as its provider reaches it: only what is particular to that service. */
export interface Channel {
  /** What makes it this room whatever its name or token: server and channel. Only its digest is stored. */
  address: string;
  can: {
    /** The largest attachment in bytes, or 0 if it carries none. */
    attach: number;
    /** For how long after the first attempt the same `key` cannot make a second message. 0 if it always can. */
    resendWithinMs: number;
    /** Whether that holds for one token only. A later run may have another, so it never sends again. */
    resendInSameRunOnly?: boolean;
    /** Whether what is sent stays on this machine. */
    stayLocal?: boolean;
  };
  /** Renders and splits. It makes no request. */
  compose(message: Message): Part[] | Promise<Part[]>;
  /**
   * Sends one part and never retries. It throws `NotSent` or `RateLimited` only when nothing can have arrived.
   * Any other error leaves the part's fate unknown.
   */
  post(post: Post): Promise<Posted>;
  /** Whether the room holds the message now. Undefined, or an error, where that may not be asked. */
  readBack?(post: Post, posted: Posted): Promise<boolean | undefined>;
  /** Looks for a part whose reply was lost, by its `key`. Finding nothing proves nothing. */
  find?(post: Post): Promise<Posted | undefined>;
}

/** Reads and checks a room's settings. It makes no request. */
export type Provider<Name extends RoomSettings['provider']> = (
  settings: Extract<RoomSettings, { provider: Name }>,
  name: string,
  run: Run,
) => Channel | Promise<Channel>;

/** It is certain that the room got nothing. The message reads on from "Nothing reached ROOM: ". */
export class NotSent extends Error {}

export class RateLimited extends NotSent {
  readonly waitMs: number | undefined;

  constructor(waitMs: number | undefined) {
    super('it is limiting the rate of messages');
    this.waitMs = waitMs;
  }
}
