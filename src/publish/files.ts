import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Run, resolvePath } from '../core/index.js';
import { filesUnder, isMarkdown, MOST_FILES } from './locate.js';
import { emptyFolder, hugeFolder, noFiles, notMarkdown } from './problems.js';

export interface NamedFile {
  /** As the user would write it. */
  file: string;
  /** Whether it was only found in a folder that they named. */
  inFolder: boolean;
}

/** A slip such as `publish doc *` must not put a spreadsheet, a key file or source code on the wiki as a page. */
const OTHER_TEXT = /(^|\/)[^./]+$|\.(txt|text|mdown|mkd|mdx|qmd|rmd)$/i;

/** The files named, and the Markdown files under each folder named. */
export function filesToPublish(run: Run, names: readonly string[]): NamedFile[] {
  if (names.length === 0) throw noFiles();
  return names.flatMap((name): NamedFile[] => {
    const path = resolvePath(run.cwd, name, run.env);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) {
      if (stats && !isMarkdown(path) && !OTHER_TEXT.test(path)) throw notMarkdown(name);
      return [{ file: name, inFolder: false }];
    }
    const all = filesUnder(path);
    if (all.length > MOST_FILES) throw hugeFolder(name, MOST_FILES);
    const found = all.filter(isMarkdown);
    if (found.length === 0) throw emptyFolder(name);
    return found.map((file) => ({ file: join(name, relative(path, file)), inFolder: true }));
  });
}
