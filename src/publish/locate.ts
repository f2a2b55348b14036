import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { nameKey, type Run } from '../core/index.js';

const MARKDOWN = /\.(md|markdown)$/i;
/** Far above any real vault. A search that wanders into a whole home folder stops here. */
export const MOST_FILES = 200_000;

export function isMarkdown(path: string): boolean {
  return MARKDOWN.test(path);
}

export function withoutExtension(path: string): string {
  return path.replace(MARKDOWN, '');
}

/** The nearest folder at or above this one that holds one of these. */
export function nearestWith(folder: string, ...markers: string[]): string | undefined {
  if (markers.some((marker) => existsSync(join(folder, marker)))) return folder;
  return dirname(folder) === folder ? undefined : nearestWith(dirname(folder), ...markers);
}

/** The file at that path, written in any letter case or Unicode form, as long as only one fits. */
export function locateFile(folder: string, reference: string): string | undefined {
  const path = spelledOnDisk(resolve(folder, reference.replaceAll('\\', '/')));
  return path && statSync(path).isFile() ? path : undefined;
}

/** Obsidian finds an attachment by its name alone, wherever in the vault it is. Gives every file that fits. */
export function filesNamed(run: Run, root: string, name: string): string[] {
  const vaults = run.once(noVaultsYet);
  const byName = vaults.get(root) ?? new Map<string, string[]>();
  if (!vaults.has(root)) {
    for (const path of filesUnder(root)) {
      const key = nameKey(basename(path));
      byName.set(key, [...(byName.get(key) ?? []), path]);
    }
    vaults.set(root, byName);
  }
  return (byName.get(nameKey(basename(name))) ?? []).filter((path) => nameKey(path).endsWith(`/${nameKey(name)}`));
}

/** Hidden files, `node_modules` and symbolic links are passed over. */
export function filesUnder(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    if (files.length > MOST_FILES) break;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) files.push(join(folder, entry.name));
    }
  }
  return files.sort();
}

function spelledOnDisk(path: string): string | undefined {
  if (existsSync(path)) return path;
  const folder = spelledOnDisk(dirname(path));
  if (!folder || !statSync(folder).isDirectory()) return undefined;
  const fitting = readdirSync(folder).filter(
    (name) => nameKey(name) === nameKey(basename(path)) && existsSync(join(folder, name)),
  );
  return fitting.length === 1 ? join(folder, fitting[0] as string) : undefined;
}

function noVaultsYet(): Map<string, Map<string, string[]>> {
  return new Map();
}
