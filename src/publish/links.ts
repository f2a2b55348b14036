import { basename, dirname, extname, join, resolve } from 'node:path';
import { digest, nameKey, type Run } from '../core/index.js';
import { isLocal } from '../markdown/index.js';
import { placeOf } from './identity.js';
import { isMarkdown, nearestWith, withoutExtension } from './locate.js';
import type { Content, Link } from './target.js';

export const WIKILINK = 'wikilink:';

/** Where `/x` and `[[x]]` start from: the Obsidian vault or the repository. */
export function vaultOf(path: string): string | undefined {
  return nearestWith(dirname(path), '.obsidian', '.git');
}

/** The file that an ordinary link or image means, there or not. */
export function linkedPath(path: string, reference: string): string {
  const vault = reference.startsWith('/') ? vaultOf(path) : undefined;
  return vault && !reference.startsWith(vault) ? join(vault, reference) : resolve(dirname(path), reference);
}

/**
 * The keys of a document and of its links. No other file is read: the two are matched when a page is shown, so it does
 * not matter which was published first.
 */
export async function wiringOf(
  run: Run,
  path: string,
  aliases: readonly string[],
  references: Iterable<string>,
): Promise<Pick<Content, 'keys' | 'links'>> {
  const vault = vaultOf(path);
  const scope = vault ? await placeOf(run, join(vault, '.vault')) : '';
  const keyOf = (...parts: string[]): string => digest(...parts.map(nameKey)).slice(0, 24);
  const byPlace = async (file: string): Promise<string> => keyOf(await placeOf(run, withoutExtension(file)));
  const byName = (name: string): string => keyOf(scope, withoutExtension(name));

  const links: Link[] = [];
  for (const reference of references) {
    if (reference.startsWith(WIKILINK)) {
      const name = reference.slice(WIKILINK.length);
      const keys = [
        await byPlace(join(dirname(path), name)),
        await byPlace(join(vault ?? dirname(path), name)),
        byName(basename(name)),
      ];
      if (name) links.push({ reference, keys: [...new Set(keys)] });
    } else if (isLocal(reference)) {
      const file = linkedPath(path, reference);
      if (isMarkdown(file)) links.push({ reference, keys: [await byPlace(file)] });
      else if (!extname(file))
        links.push({ reference, keys: [await byPlace(file), await byPlace(join(file, 'README'))] });
    }
  }
  return { keys: [await byPlace(path), ...[basename(path), ...aliases].map(byName)], links };
}
