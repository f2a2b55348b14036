import { readdirSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { errorCode } from '../../core/index.js';
import { settle, stampOf, statOf } from '../../system/index.js';

export interface NoteFile {
  path: string;
  /** Its folders below the root, and its name. These words count as the note's own. */
  name: string;
  stamp: number;
  changedAt: number;
  size: number;
}

export interface Survey {
  /** The latest changed first. */
  files: NoteFile[];
  /** The stamp of each folder, and of each path that leads nowhere yet. */
  watched: [path: string, stamp: number][];
  unlisted: [path: string, reason: string][];
}

const MARKDOWN = /\.(?:md|markdown|mdx|mdc)$/i;
const NO_NOTES = /^(?:\.git|\.hg|\.svn|node_modules|\.venv|\.obsidian|\.trash|\._.*)$/i;
const MOST_ENTRIES = 100_000;

/**
 * Lists the notes, each once however many links lead to it. The home is entered only where a root lies in it.
 * It can start `from` paths below the roots, and leave out what is `known` below those.
 */
export function survey(roots: readonly string[], home: string, from = roots, known?: ReadonlySet<string>): Survey {
  const found: Survey = { files: [], watched: [], unlisted: [] };
  const seen = new Set<string>();
  const queue = from.map((path) => ({
    root: roots.findLast((root) => `${path}/`.startsWith(`${root}/`)) ?? path,
    path,
  }));
  // Links wait, so that a note goes by its own path if it has one.
  const links: typeof queue = [];
  let entries = 0;

  function list(root: string, folder: string, stats: Stats): void {
    settle(stats);
    found.watched.push([folder, stampOf(stats)]);
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        entries++;
        const path = `${folder}/${entry.name}`;
        if (NO_NOTES.test(entry.name) || path === home || known?.has(path)) continue;
        if (entry.isSymbolicLink()) links.push({ root, path });
        else if (entry.isDirectory() || MARKDOWN.test(entry.name)) queue.push({ root, path });
      }
    } catch (error) {
      found.unlisted.push([folder, `it cannot be read (${errorCode(error)})`]);
    }
  }

  for (let next = queue.pop(); next; next = queue.pop() ?? links.pop()) {
    const { root, path } = next;
    const stats = statOf(path);
    if (!stats) found.watched.push([path, 0]);
    const identity = `${stats?.dev}:${stats?.ino || path}`;
    if (!stats || seen.has(identity)) continue;
    if (stats.isFile() && !MARKDOWN.test(path) && path !== root) continue;
    seen.add(identity);
    if (stats.isFile()) {
      // Not by `relative`, which is slow.
      const name = (path === root ? basename(path) : path.slice(root.length + 1)).replace(MARKDOWN, '');
      found.files.push({
        path,
        name: name.normalize(),
        stamp: stampOf(stats),
        changedAt: stats.ctimeMs,
        size: stats.size,
      });
    } else if (stats.isDirectory() && entries <= MOST_ENTRIES) list(root, path, stats);
    else if (stats.isDirectory() && !found.unlisted.some(([folder]) => folder === root))
      found.unlisted.push([root, `part of it lies past the limit of ${MOST_ENTRIES} files and folders`]);
  }
  found.files.sort((a, b) => b.changedAt - a.changedAt);
  return found;
}
