import { realpathSync } from 'node:fs';
import { parse } from 'node:path';
import { digest, MIB, type Run, readText, resolvePath } from '../core/index.js';
import { documentParser, firstHeading, plainText, removeComments, splitFrontMatter } from '../markdown/index.js';
import { attachmentsOf } from './attachments.js';
import { badFrontMatter, emptyDocument } from './problems.js';
import type { Content } from './target.js';

/** A file, read and made ready to leave. */
export interface Source {
  /** As the user named it. */
  file: string;
  /** Its real path. */
  path: string;
  content: Content;
  /** Front matter `viewers:`, as written. */
  frontViewers: unknown;
}

const DOCUMENT_LIMIT = 8 * MIB;

export async function readSource(run: Run, file: string, givenTitle: string | undefined): Promise<Source> {
  const named = resolvePath(run.cwd, file, run.env);
  const { meta, body } = await splitFrontMatter(readText(named, DOCUMENT_LIMIT), file);
  const path = realpathSync.native(named);
  const markdown = removeComments(body, file);
  if (markdown.trim() === '') throw emptyDocument(file);

  const parser = documentParser();
  const tokens = parser.parse(markdown, {});
  const frontTitle = meta.title ?? '';
  if (typeof frontTitle !== 'string') throw badFrontMatter(file, 'title', '"[Draft] Plan"');
  const candidates = [givenTitle, removeComments(frontTitle, file), firstHeading(tokens)?.text, parse(path).name];
  const title = (candidates.find((text) => text?.trim()) ?? file).normalize('NFC').replace(/\s+/g, ' ').trim();
  const attachments = attachmentsOf(run, file, path, tokens);
  // Of what is shown and not of the source, so that a new comment or blank line makes no new version.
  const shown = parser.renderer.render(tokens, parser.options, {});
  const content = {
    title,
    markdown,
    text: plainText(tokens),
    attachments,
    digest: digest(title, shown, ...attachments.flatMap((image) => [image.reference, image.digest])),
  };
  return { file, path, content, frontViewers: meta.viewers };
}
