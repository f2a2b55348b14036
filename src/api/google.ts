import type { List, WriteOptions } from './options.js';
import type { Item } from './receipt.js';

/** `drive.file` reaches only what waybill made, `drive` the whole Drive, and `gmail.send` sends mail but reads none. */
export type GoogleScope = 'drive.file' | 'drive' | 'gmail.send';

export interface LoginGoogleOptions extends WriteOptions {
  /** The JSON file of an OAuth client of type Desktop app. Default: the client of the stored login. */
  client?: string;
  /** Scopes to ask for besides those that the settings need. */
  scope?: List;
  /** Default: the `api_url` of the google-docs target. */
  apiUrl?: string;
  /** Sign in again although the stored login works, to change the account. */
  force?: boolean;
  /** `false` opens no browser. */
  browser?: boolean;
  /** Gets the address at which the person signs in. */
  onAddress?: (address: string) => void;
  /** Lines on which the address that the browser ended at may be pasted, when it runs on another machine. */
  input?: AsyncIterable<string>;
  /** Hears why a pasted line was not accepted. */
  onHint?: (hint: string) => void;
  /** How long to wait for the person, in seconds. Default: 300. */
  timeout?: number | string;
}

export type LogoutGoogleOptions = WriteOptions;

export interface GoogleLoginItem extends Item {
  scopes?: GoogleScope[];
}
