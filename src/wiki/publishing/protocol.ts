// What a publisher and a server say to each other: docs/wiki.md has the outline. A request is one line of JSON, and
// then the bytes of the files that it lists. Any change that an earlier release would misread raises PROTOCOL.
import * as z from 'zod/mini';
import type { PageContent } from '../store/pages.js';
import { LIMITS } from './limits.js';

export { excessOf, LIMITS } from './limits.js';

export const PROTOCOL = 1;
/** On every request, and on every reply of this route. */
export const PROTOCOL_HEADER = 'waybill-protocol';
export const PUBLISH_PATH = '/api/publish';

const line = (most: number): z.ZodMiniString<string> =>
  z.string().check(
    z.minLength(1),
    z.maxLength(most),
    z.refine((text) => !/[\0\n\r\p{Cs}]/u.test(text)),
  );
const upTo = <Entry extends z.ZodMiniType>(most: number, entry: Entry): z.ZodMiniType<z.output<Entry>[]> =>
  // The length is judged first, so that a long list of wrong entries costs no more than a short one.
  z.pipe(z.array(z.unknown()).check(z.maxLength(most)), z.array(entry) as never) as never;

// Lazy, because a publish to this machine's own wiki loads this file and uses none of them.
const sha256 = z.lazy(() => z.string().check(z.regex(/^[\da-f]{64}$/)));
const key = z.lazy(() => z.string().check(z.regex(/^[\da-f]{24}$/)));
const reference = z.string();
const addresses = z.lazy(() => upTo(LIMITS.viewers, line(320)));

const page = z.lazy(() =>
  z.strictObject({
    id: z.string().check(z.regex(/^[a-z\d]{1,64}$/)),
    digest: sha256,
    grade: line(200),
    viewers: addresses,
    author: z.optional(line(320)),
  }),
);

const content = z.lazy(() =>
  z.strictObject({
    title: line(LIMITS.titleLength),
    markdown: z.string().check(z.refine((text) => !/[\0\p{Cs}]/u.test(text))),
    // Its place and its file name come before the aliases.
    keys: upTo(LIMITS.aliases + 2, key),
    links: upTo(LIMITS.links, z.strictObject({ reference, keys: upTo(8, key) })),
    attachments: upTo(LIMITS.images, z.strictObject({ reference, digest: sha256 })),
  }),
);

const call = z.lazy(() =>
  z.discriminatedUnion('step', [
    z.strictObject({ step: z.literal('people'), addresses }),
    z.strictObject({ step: z.enum(['inspect', 'narrow', 'grant', 'remove']), page }),
    z.strictObject({ step: z.literal('write'), page, content }),
    z.strictObject({ step: z.literal('readBack'), page, scope: z.enum(['all', 'readers']) }),
  ]),
);

export const REQUEST = z.lazy(() =>
  z.strictObject({
    calls: upTo(LIMITS.calls, call),
    /** The length of each file that follows. The server works out their digests and types itself. */
    files: upTo(LIMITS.calls * LIMITS.images, z.int().check(z.gte(1), z.lte(LIMITS.imageBytes))),
  }),
);

const texts = z.lazy(() => z.array(z.string()));

/** What each step gives. */
export const RESULTS = {
  people: z.lazy(() => z.object({ unknown: texts, uninvited: texts })),
  inspect: z.lazy(() =>
    z.object({
      content: z.enum(['missing', 'outdated', 'current', 'edited']),
      edit: z.optional(z.string()),
      extra: texts,
      lacking: texts,
    }),
  ),
  readBack: z.lazy(() => z.object({ readers: texts, content: z.boolean() })),
  narrow: z.null(),
  write: z.null(),
  grant: z.null(),
  remove: z.null(),
};

/** `next` is what to do on the server. */
export const REFUSAL = z.lazy(() =>
  z.object({ status: z.enum(['failed', 'unknown']), message: z.string(), next: z.string() }),
);

export const REPLY = z.lazy(() =>
  z.object({
    publisher: z.object({ name: z.string(), tag: z.string().check(z.regex(/^[\da-f]+$/)) }),
    /** The server's `wiki.url`. */
    url: z.url({ protocol: /^https?$/ }),
    /** Tells it from other servers, at whatever address it is reached. */
    wiki: z.optional(z.string()),
    /** One for each call, in order. */
    answers: z.array(z.object({ refusal: z.optional(REFUSAL), result: z.optional(z.unknown()) })),
  }),
);

export type Call = z.output<typeof call>;
export type SentContent = z.output<typeof content>;
export type Reply = z.output<typeof REPLY>;
export type Refusal = z.output<typeof REFUSAL>;
export type ResultOf<Step extends Call['step']> = z.output<(typeof RESULTS)[Step]>;

/** No id of the server's own has a hyphen, nor has any that a publisher sends, so each can name only its own pages. */
export function pageIdOf(tag: string, id: string): string {
  return `${id}-${tag}`;
}

/** The part of a page that goes as JSON. */
export function toSend({ title, markdown, keys, links, attachments }: Omit<PageContent, 'id' | 'grade'>): SentContent {
  return {
    title,
    markdown,
    keys: [...keys],
    links: links.map((link) => ({ reference: link.reference, keys: [...link.keys] })),
    attachments: attachments.map((file) => ({ reference: file.reference, digest: file.digest })),
  };
}
