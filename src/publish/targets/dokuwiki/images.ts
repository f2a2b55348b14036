import { nodeCrypto, type Run } from '../../../core/index.js';
import type { Image } from '../../render/images.js';
import type { Api } from './api.js';
import { Refused } from './problems.js';

const EXTENSIONS: Record<string, string> = {
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'image/gif': 'gif',
  'image/webp': 'webp',
  'image/avif': 'avif',
  'image/svg+xml': 'svg',
};
/** Whether a wiki takes the other kinds depends on its version and its mime.conf. */
const ALWAYS_TAKEN = /\.(?:png|jpg|gif)$/;
const OWN_FILE = /:waybill-[0-9a-f]{16}\.\w+$/;

/** Named by its bytes, so that no file's name is given away and an unchanged image is not sent again. */
export function idOfImage(namespace: string, { type, digest }: Image): string | undefined {
  return EXTENSIONS[type] && `${namespace}:waybill-${digest.slice(0, 16)}.${EXTENSIONS[type]}`;
}

/** The MD5 of each, as the wiki lists it. */
export function hashesOf(images: ReadonlyMap<string, Image>): Record<string, string> {
  return Object.fromEntries(
    [...images].map(([id, { bytes }]) => [id, nodeCrypto().createHash('md5').update(bytes).digest('hex')]),
  );
}

export function holdsOtherImage(
  present: ReadonlyMap<string, string>,
  hashes: Readonly<Record<string, string>>,
): boolean {
  return [...present].some(([id, hash]) => hashes[id] !== hash);
}

/** Sends those that are not there as they should be. Gives the MD5 of each that the wiki took, by its id. */
export async function uploadImages(
  api: Api,
  { images, hashes }: { images: ReadonlyMap<string, Image>; hashes: Readonly<Record<string, string>> },
  present: ReadonlyMap<string, string>,
): Promise<Record<string, string>> {
  const taken: Record<string, string> = {};
  for (const [id, { bytes }] of images) {
    const hash = hashes[id] as string;
    try {
      if (present.get(id) !== hash) await api.upload(id, bytes);
      taken[id] = hash;
    } catch (error) {
      if (!(error instanceof Refused) || error.httpStatus !== 200 || ALWAYS_TAKEN.test(id)) throw error;
    }
  }
  return taken;
}

/** Deletes waybill's files but those to keep. The wiki refuses that for one that another page shows. */
export async function deleteImages(
  run: Run,
  api: Api,
  present: Iterable<string>,
  keep: Record<string, string> = {},
): Promise<void> {
  const unwanted = [...present].filter((id) => OWN_FILE.test(id) && !keep[id]);
  for (const id of unwanted) {
    try {
      await api.deleteFile(id);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // After a lost reply, the repeated call is refused because the file is gone.
      if ((await api.filesIn(id.replace(OWN_FILE, ''))).has(id))
        run.warn(
          `DokuWiki would not delete ${id}, perhaps since another page shows it. It stays under the page's rules.`,
        );
    }
  }
}
