import type { Run, TargetSettings } from '../core/index.js';
import type { Person } from '../people/index.js';

/** A local image that leaves with its document. */
export interface Attachment {
  /** The `referenceKey` of its address in the Markdown. */
  reference: string;
  /** Its media type, judged by its bytes. */
  type: string;
  bytes: Uint8Array;
  digest: string;
}

/** A link to another document: its `referenceKey`, and the keys that it could mean, best first. */
export interface Link {
  reference: string;
  keys: string[];
}

export interface Content {
  title: string;
  /** Without front matter and comments. */
  markdown: string;
  /** The visible words. */
  text: string;
  attachments: Attachment[];
  /** What links to this document say. They are digests, so they give no path away. */
  keys: string[];
  links: Link[];
  /** Names all of the above. */
  digest: string;
}

/** What a target should show, and to whom. The ledger has this much, so a check needs no source file. */
export interface Edition {
  /** The same through edits and retitling, and made of `[a-z0-9]`, so any service can use it in a name. */
  id: string;
  /** That of the content. */
  digest: string;
  /** To stamp on the page. */
  grade: string;
  viewers: readonly Person[];
}

/** What the ledger keeps for one document at one target: remote ids, a baseline for edits, a call in flight. */
export interface Journal<State> {
  readonly state: State | undefined;
  /** Durable once it resolves. Call it before any step whose reply could be lost, and never from `inspect`. */
  save(state: State): Promise<void>;
}

/** What the ledger keeps for a target as a whole. */
export interface TargetRecords<DocumentState, OwnState> {
  journal: Journal<OwnState>;
  /** The journals of all its documents. */
  states(): Promise<DocumentState[]>;
}

/** How a target differs from the edition. */
export interface Standing {
  /** `outdated` covers the stamp too. `edited` means that someone other than waybill changed it there. */
  content: 'missing' | 'outdated' | 'current' | 'edited';
  /** Their text in one form or more, when it is `edited`, to be saved before it is replaced. */
  edits?: { extension: string; bytes: string | Uint8Array }[];
  /** Whoever can read it and should not: an address where there is one, else the service's word for the grant. */
  extra: string[];
  /** The addresses of viewers who cannot read it yet. */
  lacking: string[];
  /** Whether `reserve` may give it another address. */
  mayMove?: boolean;
  /** The address of a copy that it was given before the target was pointed at another server. */
  leftAt?: string;
}

/**
 * One document at one target. The methods are called in this order, and `narrow`, `reserve` and `write` only when the
 * standing calls for them, so a copy may keep what one call learned for the next. A `Problem` says how a step ended.
 */
export interface Copy {
  /** Its address, as far as that is known without asking the target. */
  readonly url: string | undefined;
  /** Reads only. */
  inspect(): Promise<Standing>;
  /** Removes every extra reader, or throws. It is done at all targets before content changes at any. */
  narrow(standing: Standing): Promise<void>;
  /** Gives it its address, empty and closed. It is done for all documents before any is written, so they can link to each other. */
  reserve?(content: Content): Promise<void>;
  /** Puts up the content and the stamp. */
  write(content: Content, standing: Standing): Promise<void>;
  grant(standing: Standing, options: { notify: boolean }): Promise<void>;
  /**
   * Asks the target what is there now, with a control that must fail, and throws unless it is as meant.
   * With `readers` the content was left alone, and the only claim is that no extra reader remains.
   * It is also called when nothing had to change, and may then rest on what `inspect` has just read.
   */
  readBack(scope: 'all' | 'readers'): Promise<void>;
  /** Takes it down, after `narrow` has left it no readers. `inspect` must then find it `missing`. */
  remove(): Promise<void>;
}

/** A service that documents are published to. It holds what is particular to that service and nothing else. */
export interface Target<State = unknown> {
  /** How many documents it takes at once, to compare as well as to change. Default: one. */
  readonly concurrency?: number;
  /**
   * Throws `invalid` if one of them cannot be given access there, or the content is past its limits. It writes nothing,
   * and is not asked where readers are only removed.
   */
  admit?(viewers: readonly Person[], content: Content): void | Promise<void>;
  copyOf(edition: Edition, journal: Journal<State>): Copy;
  /** What only its server goes by, once a copy has been inspected. Without this, a server is known by its `url`. */
  serverNames?(): string[];
  /** Says in a line that it can be reached and written to, or throws. It writes nothing. */
  check?(): Promise<string>;
  /** What still stands between these viewers and their link. */
  obstacles?(viewers: readonly Person[]): Promise<string[]>;
}

/** Opens the target of that name in the settings. It reads no credential yet, so that `publish list` needs none. */
export type Provider<Name extends TargetSettings['provider'], State = unknown, OwnState = unknown> = (
  run: Run,
  name: string,
  settings: Extract<TargetSettings, { provider: Name }>,
  records: TargetRecords<State, OwnState>,
) => Promise<Target<State>>;
