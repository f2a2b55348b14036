import type { CheckItem, Receipt, VerifyDeployOptions } from '../../api/index.js';
import type { Run } from '../../core/index.js';
import { runVerdict } from '../../ledger/index.js';
import { webAddress } from '../../system/index.js';
import { attempt, type Client, clientFor, givenTexts, timeoutMs } from '../web/index.js';
import { checkGate } from './gate.js';
import { nothingToCheck } from './problems.js';
import { checkRelease, checkVisitors } from './release.js';
import { commit, marker, type Sought } from './sought.js';
import { visit } from './visit.js';

/** Whether an address serves this release, past any cache, and keeps strangers out. */
export function verifyDeploy(options: VerifyDeployOptions): Promise<Receipt<CheckItem>> {
  return runVerdict('deploy', options, async (run) => {
    const address = webAddress(run, options.url);
    const client = clientFor(run, address, '--header', options.header, timeoutMs(options.timeout ?? 15));
    const signs = givenTexts('--marker', options.marker).map(marker);
    if (options.commit !== undefined) signs.push(commit(options.commit));
    if (signs.length === 0 && !options.gated) throw nothingToCheck();
    const items = await attempt(run, { check: 'answers' }, () => measure(run, client, address.url, signs, options));
    return { subject: address.name, items };
  });
}

async function measure(
  run: Run,
  client: Client,
  url: URL,
  signs: Sought[],
  { gated, visitors }: VerifyDeployOptions,
): Promise<CheckItem[]> {
  // The plain visit comes first: asking for a fresh copy can renew one cache among many, and hide that it was old.
  const plain = await visit(client, url, 'plain');
  const fresh = await visit(client, url, 'fresh');
  const items: CheckItem[] = [];
  const released: Sought[] = [];
  for (const sought of signs) {
    const about = { check: sought.check, target: sought.check };
    const found = await attempt(run, about, () => checkRelease(client, fresh, sought));
    if (found[0]?.status === 'done') released.push(sought);
    items.push(...found);
  }
  if (released.length > 0) {
    const found = await attempt(run, { check: 'visitors', target: 'visitors' }, () => checkVisitors(plain, released));
    if (visitors) items.push(...found);
    else for (const { message, next } of found) if (message) run.warn(`${message} ${next}`);
  }
  if (!gated) return items;
  const gate = await attempt(run, { check: 'gated', target: 'gated' }, () => checkGate(client, plain, fresh, signs));
  return [...items, ...gate];
}
