import { existsSync, linkSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeHomeFolder } from './home.js';
import { errorCode, Problem } from './problem.js';
import { newId, nodeCrypto } from './random.js';
import type { Run } from './run.js';

/** A digest that only this home can compute, so that it can be shown or stored without helping to guess a secret. */
export function keyedDigest(run: Run, text: string): string {
  return nodeCrypto().createHmac('sha256', run.once(homeKey)).update(text).digest('hex');
}

function homeKey(run: Run): string {
  const path = join(run.home, 'digest.key');
  if (!existsSync(path)) {
    if (run.dryRun) return newId(32);
    try {
      makeKey(run, path);
    } catch (error) {
      if (!run.onlyReads) throw error;
      // With no key, nothing is recorded that a passing one could fail to match.
      run.warn(`${path} cannot be made, so a fingerprint holds for this run only.`);
      return newId(32);
    }
  }
  // An editor or a secrets manager adds a line end, and the home must stay the same home.
  const key = statSync(path).isFile() ? readFileSync(path, 'utf8').trim() : '';
  if (/^[\da-f]{64}$/.test(key)) return key;
  throw new Problem({
    status: 'failed',
    ofRecords: true,
    message: `${path} is damaged. Approvals, cleared findings and the outbox's past are known by it.`,
    next: 'Restore it from a copy of the home. If there is none, delete it, and those are forgotten.',
    runbook: 'ledger-unreadable',
  });
}

/** Linked into place, so that racing runs all read the same whole key. */
function makeKey(run: Run, path: string): void {
  const draft = join(makeHomeFolder(run), `digest.${newId(6)}.new`);
  try {
    writeFileSync(draft, newId(32), { mode: 0o600, flush: true });
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
