import type { Run } from '../../core/index.js';
import { NotStarted, runProgram, temporaryFolder } from '../../system/index.js';
import { notDrawn, notInstalled, type Tool, tookTooLong } from './problems.js';

const PROGRAMS: Record<Tool, string[]> = {
  LibreOffice: ['soffice', 'libreoffice', '/Applications/LibreOffice.app/Contents/MacOS/soffice'],
  pdftoppm: ['pdftoppm'],
};

/** A folder that lasts for one run, and the programs that work in it. */
export interface Workshop {
  folder: string;
  /** Gives the last line of the program's standard error. */
  call(tool: Tool, args: string[]): Promise<string>;
}

/** All calls together get `seconds`. */
export function openWorkshop(run: Run, seconds: number): Workshop {
  const folder = temporaryFolder(run, 'waybill-preview-');
  const deadline = performance.now() + seconds * 1000;
  const place = { cwd: folder, scratchFolder: folder, env: { ...run.env, TMPDIR: folder } };

  async function call(tool: Tool, args: string[]): Promise<string> {
    for (const program of PROGRAMS[tool]) {
      const timeoutMs = Math.max(1, deadline - performance.now());
      const end = await runProgram(program, args, { ...place, timeoutMs }).catch((error) => {
        if (!(error instanceof NotStarted)) throw error;
      });
      if (!end) continue;
      const lastWords = end.stderr.trim().split('\n').at(-1) ?? '';
      if (end.timedOut) throw tookTooLong(tool, seconds);
      if (end.code !== 0) throw notDrawn(tool, lastWords);
      return lastWords;
    }
    throw notInstalled(tool);
  }
  return { folder, call };
}
