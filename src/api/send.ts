import type { CommonOptions, List, WriteOptions } from './options.js';
import type { Item } from './receipt.js';

export interface SendOptions extends WriteOptions {
  /** Room names, aliases or categories. */
  room: List;
  /** The message: a file, `-` for standard input, or `text`. */
  file?: string;
  text?: string;
  /** The text is not Markdown. */
  plain?: boolean;
  subject?: string;
  attach?: string | readonly string[];
  /** The same key never sends twice to one room. A deliberate repeat takes a new one. */
  key?: string;
}

/** One for each room. `id` is the provider's own id for the message. */
export interface SendItem extends Item {
  /** The ledger's id, for `ledger resolve`. */
  delivery?: string;
  /** When it went, in ISO 8601. */
  sent_at?: string;
  /** For a long message: how many parts it has, and the provider's id for each that has arrived. */
  parts?: number;
  ids?: string[];
  /** In a dry run: exactly what the room would get, whole and part by part. */
  text?: string;
  texts?: string[];
}

/** The message as it was given to `send`, or its key, or both. */
export interface VerifySentOptions
  extends CommonOptions,
    Pick<SendOptions, 'room' | 'file' | 'text' | 'plain' | 'subject' | 'attach' | 'key'> {}

export type RoomsOptions = CommonOptions;

export interface RoomItem extends Item {
  provider?: string;
  aliases?: string[];
  categories?: string[];
}

export interface LedgerResolveOptions extends WriteOptions {
  id: string;
  /** Whether the message was found in the room. */
  sent: boolean;
}
