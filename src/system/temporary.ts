import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Run } from '../core/index.js';

/** A private folder that is removed when the run ends. */
export function temporaryFolder(run: Run, prefix = 'waybill-'): string {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  run.onEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
