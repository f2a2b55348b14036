import { digest, Problem, type Run } from '../../core/index.js';
import { contentDigest, documentParser, imageType, plainText } from '../../markdown/index.js';
import { type Parcel, screen } from '../../screen/index.js';
import { jsonIn } from '../../system/index.js';
import type { PageCopy } from '../copy.js';
import type { PageFile } from '../store/pages.js';
import { holdsSecret, malformed, pastLimit, tooComplex } from './problems.js';
import { type Call, excessOf, LIMITS, REQUEST, type SentContent } from './protocol.js';

/** A request whose shape is right. */
export interface Intake {
  calls: Call[];
  /** By the digests of their bytes. */
  files: Map<string, Omit<PageFile, 'reference'>>;
  /** The digests of those that have passed the screen. */
  screened: Set<string>;
}

export function readIntake(body: Buffer): Intake {
  const end = body.subarray(0, LIMITS.callsBytes + 1).indexOf('\n');
  if (end < 0) throw malformed('its first line is too long, or has no end');
  const { data, error } = REQUEST.safeParse(jsonIn(body.subarray(0, end)));
  if (!data) throw malformed(`${error.issues[0]?.path.join('.') || 'its first line'} is not as the protocol has it`);
  if (data.files.reduce((sum, length) => sum + length, end + 1) !== body.length)
    throw malformed('its files are not as long as it says');

  const files: Intake['files'] = new Map();
  let start = end + 1;
  for (const length of data.files) {
    const bytes = body.subarray(start, start + length);
    const type = imageType(bytes);
    if (!type) throw malformed('one of its files is not an image');
    const file = { type, bytes, digest: digest(bytes) };
    files.set(file.digest, file);
    start += length;
  }
  return { calls: data.calls, files, screened: new Set() };
}

/** A page as it may be stored: all that can be worked out from the rest is, and it holds no secret. */
export async function contentOf(
  run: Run,
  tag: string,
  { page, content }: Extract<Call, { step: 'write' }>,
  { files, screened }: Intake,
): Promise<Parameters<PageCopy['write']>[0]> {
  const { title, markdown, keys, links } = content;
  // Only bytes that came with the request will do, or a digest would be enough to read another's file.
  const attachments = content.attachments.map(({ reference, digest }) => {
    const file = files.get(digest);
    if (!file) throw malformed('an image did not come with its page');
    return { ...file, reference };
  });
  const sizes = attachments.map(({ bytes }) => bytes.length);
  const excess = excessOf(content, sizes, page.viewers.length);
  if (excess) throw pastLimit(excess);
  if (repeatsAReference(content)) throw malformed('a link or an image is listed twice');
  if (contentDigest(content) !== page.digest) throw malformed('a page does not match its digest');

  const text = shownText(markdown);
  const unseen = attachments.filter((file) => !screened.has(file.digest));
  const parcels: Parcel[] = [
    { name: 'the page', content: markdown },
    { name: 'the page, as it is shown', content: text },
    { name: 'its title or grade', content: `${title}\n${page.grade}` },
    ...unseen.map(({ reference, bytes }) => ({ name: reference, content: bytes })),
  ];
  const [flagged] = await screen(run, parcels);
  if (flagged) throw holdsSecret(flagged);
  for (const file of unseen) screened.add(file.digest);

  // A link matches the keys of its own publisher alone, so nobody can catch or spoil another's.
  const own = (key: string): string => `${tag}:${key}`;
  const wiring = { keys: keys.map(own), links: links.map((link) => ({ ...link, keys: link.keys.map(own) })) };
  return { title, markdown, text, attachments, digest: page.digest, ...wiring };
}

function shownText(markdown: string): string {
  try {
    return plainText(documentParser().parse(markdown, {}));
  } catch (error) {
    throw error instanceof Problem ? tooComplex(error) : error;
  }
}

function repeatsAReference({ links, attachments }: SentContent): boolean {
  return [links, attachments].some((list) => new Set(list.map(({ reference }) => reference)).size < list.length);
}
