import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MIB, makeHomeFolder, type Run } from '../core/index.js';

/** Adds a redacted line of JSON to `logs/NAME.log`. At 1 MiB the log replaces its one predecessor. */
export function appendLog(run: Run, name: string, entry: object): void {
  try {
    const path = join(makeHomeFolder(run, 'logs'), `${name}.log`);
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= MIB) renameSync(path, `${path}.1`);
    const line = run.secrets.value({ at: new Date().toISOString(), run_id: run.id, ...entry });
    appendFileSync(path, `${JSON.stringify(line)}\n`, { mode: 0o600 });
  } catch {
    run.warn(`logs/${name}.log in the home could not be written.`);
  }
}
