import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InitItem } from '../../api/index.js';
import type { Run } from '../../core/index.js';
import { writeAtomically } from '../../system/index.js';

/** One part of the plan. Without `apply`, it is as it should be already. */
export interface Change {
  item: Omit<InitItem, 'status'>;
  apply?(): void | Promise<void>;
}

/** The files, folders, keys and registrations that `init` made, so that `--remove` takes away only those. */
export function readMade(run: Run): Set<string> {
  try {
    return new Set(existsSync(fileOf(run)) ? JSON.parse(readFileSync(fileOf(run), 'utf8')).made : []);
  } catch {
    run.warn(`${fileOf(run)} cannot be read, so --remove will take away only the hooks and the skill.`);
    return new Set();
  }
}

export function saveMade(run: Run, made: Set<string>): void {
  writeAtomically(fileOf(run), `${JSON.stringify({ made: [...made] }, null, 2)}\n`, 0o600);
}

function fileOf({ home }: Run): string {
  return join(home, 'init.json');
}
