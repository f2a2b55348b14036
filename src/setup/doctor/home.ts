import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { envFileOf, keyedDigest, shellWord } from '../../core/index.js';
import { obstacleAt, statOf } from '../../system/index.js';
import type { Check, Finding } from './check.js';

export const home: Check = {
  name: 'home',
  async examine(run) {
    // It throws if the home's key is damaged.
    if (existsSync(join(run.home, 'digest.key'))) keyedDigest(run, '');
    const envFile = envFileOf(run);
    // In the home, the home's own mode covers it.
    const envOutside = dirname(envFile) !== run.home && existsSync(envFile);
    return [unwritable(run.home) ?? privacyOf(run.home, '700'), ...(envOutside ? [privacyOf(envFile, '600')] : [])];
  },
};

/** One run under sudo is enough to leave files that their owner cannot write to. */
function unwritable(home: string): Finding | undefined {
  let nearest = home;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory())
    return {
      status: 'failed',
      message: `${nearest} is not a folder.`,
      next: 'Move it, or set WAYBILL_HOME to another folder.',
    };
  const obstacle = obstacleAt(home) ?? writtenInPlace(home).map(obstacleAt).find(Boolean);
  return obstacle && { status: 'failed', message: `Nothing can be recorded: ${obstacle.cause}.`, next: obstacle.next };
}

function writtenInPlace(home: string): string[] {
  const inside = (folder: string): string[] =>
    statOf(folder)?.isDirectory() ? readdirSync(folder).map((name) => join(folder, name)) : [];
  const own = inside(home).filter((path) => /\.db(-wal|-shm)?$/.test(path) || statOf(path)?.isDirectory());
  return [...own, ...inside(join(home, 'locks'))];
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
