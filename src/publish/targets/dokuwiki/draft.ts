import type { Image } from '../../render/images.js';
import { stampOf } from '../../render/stamp.js';
import type { Content } from '../../target.js';
import { hashesOf, idOfImage } from './images.js';
import type { Site } from './site.js';

/** A document in the wiki's markup. */
interface Draft {
  source: string;
  images: Map<string, Image>;
  hashes: Record<string, string>;
  /** The digest of where its links lead. */
  links: string;
  /** The same with only these of its images, and the names of the others. */
  showingOnly(taken: Readonly<Record<string, string>>): { source: string; leftOut: Set<string> };
}

export async function draftOf(
  { links, pageAt }: Site,
  namespace: string,
  content: Content,
  grade: string,
): Promise<Draft> {
  const { renderPage } = await import('./markup/index.js');
  const followed = await links.follow(content.links);
  const options = { stamp: stampOf(content, grade), linkTo: followed.linkTo, pageAt };
  const idOf = (image: Image): string | undefined => idOfImage(namespace, image);
  const whole = renderPage(content, { ...options, idOf });
  return {
    ...whole,
    hashes: hashesOf(whole.images),
    links: followed.digest,
    showingOnly: (taken) =>
      Object.keys(taken).length === whole.images.size
        ? whole
        : renderPage(content, { ...options, idOf: (image) => (taken[idOf(image) ?? ''] ? idOf(image) : undefined) }),
  };
}
