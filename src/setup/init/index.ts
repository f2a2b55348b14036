import type { InitItem, InitOptions, Receipt, Status } from '../../api/index.js';
import { backup } from '../../backup/index.js';
import { digest, type Run, runCommand, shellWord } from '../../core/index.js';
import { passGate, wentWrong } from '../../delivery/index.js';
import { withLock } from '../../system/index.js';
import { type Change, readMade, saveMade } from './change.js';
import { HOSTS } from './hosts.js';
import { thisLaunch } from './launcher.js';
import type { Plan } from './plan.js';
import type { Folder } from './registration.js';

const LOCK_WAIT_MS = 60_000;

export function init(options: InitOptions = {}): Promise<Receipt<InitItem>> {
  return runCommand('init', options, async (run) => {
    let { repo } = options;
    async function askRepo(path: string): Promise<boolean> {
      repo = await options.askRepo?.(path);
      return Boolean(repo);
    }
    const asking = { ...options, askRepo: options.askRepo && askRepo };
    const { changes, folders, next } = await planFor(run, asking, readMade(run));
    const pending = changes.filter(({ apply }) => apply);
    await askAtGate(run, pending);

    const answered = { ...options, repo, askRepo: undefined };
    const items =
      pending.length === 0 || run.dryRun
        ? changes.map(({ item, apply }): InitItem => ({ ...item, status: apply ? 'planned' : 'unchanged' }))
        : await withLock(run, 'setting up agents', LOCK_WAIT_MS, () => carryOut(run, answered, changes.filter(isHome)));
    // Without its entry in the settings, the whole of an agent's folder would be backed up.
    if (items.some(({ status }) => wentWrong(status as Status))) return { items };
    if (!run.dryRun) items.push(...(await backUp(run, folders)));
    if (items.length === 0) return { items, status: 'unchanged', message: 'No agent was found.' };
    return { items, next: items.some(({ message }) => message) ? undefined : next };
  });
}

async function planFor(run: Run, options: InitOptions, made: Set<string>): Promise<Plan> {
  const { planInstall, planRemoval } = await import('./plan.js');
  return (options.remove ? planRemoval : planInstall)(run, options, made);
}

function isHome({ item }: Change): boolean {
  return item.part === 'home';
}

async function askAtGate(run: Run, changes: readonly Change[]): Promise<void> {
  if (changes.length === 0) return;
  // Asking makes the home, which must not turn the approved plan into another.
  const lines = changes.flatMap(({ item }) => (item.part === 'home' ? [] : `${item.target}: ${item.summary}`));
  const summary = lines.join('\n') || `make ${run.home}`;
  const content = digest(summary, JSON.stringify(thisLaunch(run)));
  await passGate(run, { action: 'settings', alwaysGated: true, digest: content, summary });
}

/**
 * Plans afresh, since the agent or another init may have changed the files while a person was being asked.
 * Only the home's own line is carried over: taking the lock has made it. Stops at the first change that fails.
 */
async function carryOut(run: Run, options: InitOptions, home: readonly Change[]): Promise<InitItem[]> {
  const made = readMade(run);
  const { changes } = await planFor(run, options, made);
  // What cannot be noted could not be undone, so this is tried before anything is added.
  if (!options.remove) saveMade(run, made);
  const items: InitItem[] = [];
  for (const { item, apply } of [...home, ...changes.filter((change) => !isHome(change))]) {
    try {
      await apply?.();
      if (apply) saveMade(run, made);
    } catch (error) {
      return [...items, { ...item, summary: undefined, ...run.explain(error) }];
    }
    const host = apply && item.part === 'hooks' && !options.remove && HOSTS.find(({ name }) => name === item.agent);
    items.push({ ...item, status: apply ? 'done' : 'unchanged', next: host ? host.afterwards : undefined });
  }
  return items;
}

async function backUp(run: Run, folders: readonly Folder[]): Promise<InitItem[]> {
  if (folders.length === 0) return [];
  const { home, env, cwd } = run;
  const config = run.settingsNamed ? run.settingsFile : undefined;
  const dirs = folders.map(({ path }) => path);
  const receipt = await backup({ home, env, cwd, config, dirs, init: true, auto: run.unattended, runId: run.id });
  for (const warning of receipt.warnings) run.warn(warning);
  const { status, message, next } = receipt;
  return (receipt.items.length > 0 ? receipt.items : [{ status, message, next }]).map(
    (item: Omit<InitItem, 'part'>) => {
      const staysHere = item.status === 'done' && item.remote?.startsWith(`${home}/`);
      const elsewhere = `That backup is on this machine only. To keep it elsewhere: waybill backup add ${shellWord(item.target ?? '')} --remote URL`;
      return { ...item, part: 'backup', next: staysHere ? elsewhere : item.next };
    },
  );
}
