import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { digest, MIB, type Run, readInput } from '../core/index.js';
import { isLocal, referencesOf, type Token } from '../markdown/index.js';
import type { Attachment } from './target.js';

type Image = Omit<Attachment, 'reference'>;

const IMAGE_LIMIT = 20 * MIB;
/** Matched against a file's start, read as Latin-1. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/avif': /^.{4}ftypavi[fs]/s,
  'image/svg+xml': /^(?:\xef\xbb\xbf)?(?:\s|<\?xml[^>]*>|<!--[^>]*>|<!DOCTYPE svg[^>]*>)*<svg[\s>]/,
};

/** The local images that a document shows. Whatever else it refers to stays here, and is named in a warning. */
export function attachmentsOf(run: Run, file: string, path: string, tokens: readonly Token[]): Attachment[] {
  const { images, links } = referencesOf(tokens);
  const leftOut = (reference: string, why: string): [] => {
    run.warn(`${file}: ${reference} ${why}.`);
    return [];
  };
  for (const link of links) if (isLocal(link)) leftOut(link, 'is not published with it, so that link is plain text');

  return [...images].flatMap((reference) => {
    if (/^data:/i.test(reference)) return [];
    if (!isLocal(reference)) return leftOut(reference, 'is on another host, so it is not shown on the page');
    const found = locate(dirname(path), reference);
    if (!found) return leftOut(reference, 'does not exist, so it is not published');
    const image = readImage(run, found);
    return image ? { reference, ...image } : leftOut(reference, 'is not an image, so it is not published');
  });
}

function locate(folder: string, reference: string): string | undefined {
  return [reference, reference.replace(/[?#].*/s, '')]
    .flatMap((name) => [name, name.normalize('NFD')])
    .map((name) => resolve(folder, name))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/** Read once, however many documents show it. */
function readImage(run: Run, path: string): Image | undefined {
  const images = run.once(noImagesYet);
  if (!images.has(path)) {
    const bytes = readInput(path, IMAGE_LIMIT);
    const start = bytes.toString('latin1', 0, 2048);
    const type = Object.keys(SIGNATURES).find((candidate) => SIGNATURES[candidate]?.test(start));
    images.set(path, type ? { type, bytes, digest: digest(bytes) } : undefined);
  }
  return images.get(path);
}

function noImagesYet(): Map<string, Image | undefined> {
  return new Map();
}
