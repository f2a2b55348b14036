import { existsSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { newTag } from '../core/index.js';

/** Replaces a file in one step, so that a crash or a full disk leaves the old one whole. A symbolic link stays one. */
export function writeAtomically(path: string, content: string | Uint8Array, mode = 0o666): void {
  const destination = existsSync(path) ? realpathSync(path) : path;
  const draft = join(dirname(destination), `.${basename(destination).slice(0, 40)}.${newTag(4)}.tmp`);
  try {
    writeFileSync(draft, content, { mode, flush: true });
    renameSync(draft, destination);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft, { force: true });
    // The system's message names the draft, or no file at all.
    if (error instanceof Error) error.message = `${path} cannot be written (${error.message.split(', ')[0]}).`;
    throw error;
  }
}
