import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { errorCode, errorText } from '../../core/index.js';
import type { Check } from './check.js';
import { versionFinding } from './version.js';

const OLDEST = '2.29';

export const git: Check = {
  name: 'git',
  async examine({ env }) {
    const next = `Install git ${OLDEST} or later.`;
    try {
      const { stdout } = await promisify(execFile)('git', ['--version'], { env, timeout: 10_000 });
      const version = /\d+(\.\d+)+/.exec(stdout)?.[0];
      if (version) return [versionFinding('git', version, OLDEST)];
      return [{ status: 'unknown', message: 'git --version names no version.', next }];
    } catch (error) {
      const cause = errorCode(error) === 'ENOENT' ? 'is not on the PATH' : `does not run (${errorText(error).trim()})`;
      return [{ status: 'failed', message: `git ${cause}, and backup needs it.`, next }];
    }
  },
};
