import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { envFileOf, errorCode, shellWord } from '../../core/index.js';
import type { Check, Finding } from './check.js';

export const home: Check = {
  name: 'home',
  async examine(run) {
    const envFile = envFileOf(run);
    // In the home, the home's own mode covers it.
    const envOutside = dirname(envFile) !== run.home && existsSync(envFile);
    return [unwritable(run.home) ?? privacyOf(run.home, '700'), ...(envOutside ? [privacyOf(envFile, '600')] : [])];
  },
};

/** Looks at the folder, or at the nearest one above it in which it would be made. */
function unwritable(path: string): Finding | undefined {
  if (!existsSync(path)) return unwritable(dirname(path));
  const next = 'Fix that, or set WAYBILL_HOME to another folder.';
  if (!statSync(path).isDirectory()) return { status: 'failed', message: `${path} is not a folder.`, next };
  try {
    accessSync(path, constants.W_OK | constants.X_OK);
    return undefined;
  } catch (error) {
    return { status: 'failed', message: `${path} cannot be written to (${errorCode(error)}).`, next };
  }
}

function privacyOf(path: string, wanted: string): Finding {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined) return { status: 'done', summary: `${path} will be made when it is first needed` };
  if ((mode & 0o077) === 0) return { status: 'done', summary: `${path} is private` };
  return {
    status: 'failed',
    message: `${path} is open to other users (mode ${(mode & 0o777).toString(8)}).`,
    next: `Close it: chmod ${wanted} ${shellWord(path)}`,
  };
}
