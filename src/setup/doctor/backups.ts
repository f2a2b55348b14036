import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { enclosingRepository, findRecords } from '../../backup/index.js';
import { count, localTime, type Run, realPath, resolvePath, shellWord } from '../../core/index.js';
import type { Check, Finding } from './check.js';

export const backups: Check = {
  name: 'backup',
  needsSettings: true,
  async examine(run) {
    const findings = (await run.settings()).backup.repos.map(async ({ path }, index) => {
      const folder = realPath(resolvePath(dirname(run.settingsFile), path, run.env));
      const finding = faultOf(folder, index) ?? (await lastResult(run, folder).catch((error) => unread(run, error)));
      return { ...finding, target: `backup ${folder}` };
    });
    return Promise.all(findings);
  },
};

function faultOf(folder: string, index: number): Finding | undefined {
  if (!existsSync(folder)) {
    const next = `Bring it back with waybill backup restore, or drop it: waybill config unset backup.repos.${index}`;
    return { status: 'failed', message: 'The folder does not exist.', next };
  }
  if (existsSync(join(enclosingRepository(folder), '.git'))) return undefined;
  const next = `Make it one: waybill backup ${shellWord(folder)} --init`;
  return { status: 'failed', message: 'The folder is not in a git repository.', next };
}

/** From the ledger alone: `backup status` would also make lock files and read the whole work tree. */
async function lastResult(run: Run, folder: string): Promise<Finding> {
  const [record] = await findRecords(run, folder);
  const [last, ...held] = record?.items ?? [];
  const when = record?.success ? `last backed up ${localTime(record.success.at)}` : 'never backed up';
  const summary = held.length > 0 ? `${when}, with ${count(held.length, 'file')} held` : when;
  if (!last) return { status: 'unknown', summary, next: `Back it up: waybill backup ${shellWord(folder)}` };
  const { status, message, next, runbook } = last;
  return status === 'done' || status === 'unchanged'
    ? { status, summary }
    : { status, summary, message, next, runbook };
}

function unread(run: Run, error: unknown): Finding {
  return { ...run.explain(error), status: 'unknown' };
}
