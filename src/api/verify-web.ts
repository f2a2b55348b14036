import type { CommonOptions, List } from './options.js';
import type { CheckItem } from './verify.js';

interface RequestOptions extends CommonOptions {
  url: string;
  /** Each as `Name: value`, where `${NAME}` comes from the environment or `.env`. Sent to this origin only. */
  header?: string | readonly string[];
  /** Seconds for each request, with its redirects. Default: 15. */
  timeout?: number;
}

export interface VerifyDeployOptions extends RequestOptions {
  /** Text that only this release has. Each must be found. */
  marker?: string | readonly string[];
  /** A SHA, short or long. */
  commit?: string;
  /** A visitor without credentials must be refused, or sent to sign in. */
  gated?: boolean;
  /** Also requires the release at the plain address, which a cache may answer. */
  visitors?: boolean;
}

export interface VerifyDbOptions extends RequestOptions {
  /** Tables that must be readable, each as `NAME`, or as `NAME=ROWS` with its exact total. */
  table?: List;
  /** Tables that must not be readable. */
  hidden?: List;
  /** Credentials that can see the hidden rows. They tell row-level security from an empty table. */
  ownerHeader?: string | readonly string[];
}

export interface DbCheckItem extends CheckItem {
  /** The table's total, as the API counted it. */
  rows?: number;
}

export interface VerifyPageOptions extends CommonOptions {
  /** An address, or an HTML file. */
  page: string;
  /** Selectors to click, in order. */
  click?: string | readonly string[];
  /** Selectors that must match nothing visible in the end. */
  gone?: string | readonly string[];
  /** Selectors that must match something visible in the end. */
  visible?: string | readonly string[];
  /** Seconds to wait for an element. Default: 5. The load gets as long, and at least 30. */
  timeout?: number;
}

export interface PageCheckItem extends CheckItem {
  /** Every distinct script error, up to 50. */
  errors?: string[];
  /** The path of a picture of the page, on the first check that failed. */
  screenshot?: string;
}
