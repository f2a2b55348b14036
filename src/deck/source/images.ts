import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import type { Paragraph, Picture } from '../../../builders/index.js';
import { invalid, MIB, Problem, type Run, readInput, resolvePath } from '../../core/index.js';
import { statOf } from '../../system/index.js';
import { atLine, namelessImage } from '../problems.js';
import type { ImageReference } from './inline.js';

const LARGEST_IMAGE = 50 * MIB;

/** Reads an image from beside the Markdown file. One on the web is never fetched, and becomes a link. */
export function readImage(run: Run, file: string, { source, alt, line }: ImageReference): Picture | Paragraph {
  if (!source) throw namelessImage(file, line);
  if (/^(?:https?:)?\/\//i.test(source)) {
    run.warn(atLine(file, line, 'Images are never fetched, so this one is shown as a link. Save it beside the file.'));
    return { kind: 'paragraph', text: [{ text: alt || source, link: source }], line };
  }
  const embedded = /^data:[^,]*;base64,/i.exec(source);
  if (embedded) return { kind: 'picture', data: Buffer.from(source.slice(embedded[0].length), 'base64'), alt, line };

  // The text has been composed, but a name that came from a Mac may be decomposed on disk. `?raw=true` is for a server.
  const paths = [source, source.replace(/(?<=.)[?#].*/, '')]
    .map((written) => decodePath(written.replace(/^file:\/\//i, '')))
    .flatMap((name) => [name, name.normalize('NFD')])
    .map((name) => resolvePath(dirname(file), name, run.env));
  try {
    const path = paths.find(existsSync) ?? (paths[0] as string);
    // Nobody may ever write to it.
    if (statOf(path)?.isFIFO()) throw invalid(`${path} is a pipe.`, 'Save the image as a file.');
    const data = readInput(path, LARGEST_IMAGE);
    return { kind: 'picture', data, alt, line };
  } catch (error) {
    throw error instanceof Problem
      ? invalid(atLine(file, line, `The image ${error.message}`), error.details.next)
      : error;
  }
}
