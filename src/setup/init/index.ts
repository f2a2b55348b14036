import type { InitItem, InitOptions, Receipt, Status } from '../../api/index.js';
import { backup } from '../../backup/index.js';
import { digest, type Run, runCommand, shellWord } from '../../core/index.js';
import { passGate, wentWrong } from '../../delivery/index.js';
import { withLock } from '../../system/index.js';
import { type Change, readMade, saveMade } from './change.js';
import { HOSTS } from './hosts.js';
import { thisLaunch } from './launcher.js';
import type { Folder } from './registration.js';

const LOCK_WAIT_MS = 60_000;

export function init(options: InitOptions = {}): Promise<Receipt<InitItem>> {
  return runCommand('init', options, async (run) => {
    const { planInstall, planRemoval } = await import('./plan.js');
    const plan = options.remove ? planRemoval : planInstall;
    let { repo } = options;
    async function askRepo(path: string): Promise<boolean> {
      repo = await options.askRepo?.(path);
      return Boolean(repo);
    }
    const { changes, folders, next } = await plan(
      run,
      { ...options, askRepo: options.askRepo && askRepo },
      readMade(run),
    );
    const pending = changes.filter(({ apply }) => apply);
    await askAtGate(run, pending);

    const items =
      pending.length === 0 || run.dryRun
        ? changes.map(({ item, apply }): InitItem => ({ ...item, status: apply ? 'planned' : 'unchanged' }))
        : await withLock(run, 'setting up agents', LOCK_WAIT_MS, async () => {
            // The agent or another init may have changed the files meanwhile, as while a person was being asked.
            const made = readMade(run);
            const fresh = (await plan(run, { ...options, repo, askRepo: undefined }, made)).changes;
            return carryOut(
              run,
              [...changes.filter(isHome), ...fresh.filter((change) => !isHome(change))],
              made,
              options,
            );
          });
    // Without its entry in the settings, the whole of an agent's folder would be backed up.
    if (items.some(({ status }) => wentWrong(status as Status))) return { items };
    if (!run.dryRun) items.push(...(await backUp(run, folders)));
    if (items.length === 0) return { items, status: 'unchanged', message: 'No agent was found.' };
    return { items, next: items.some(({ message }) => message) ? undefined : next };
  });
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

/** Stops at the first change that fails. */
async function carryOut(
  run: Run,
  changes: readonly Change[],
  made: Set<string>,
  { remove }: InitOptions,
): Promise<InitItem[]> {
  const items: InitItem[] = [];
  // What cannot be noted could not be undone, so this is tried before anything is changed.
  saveMade(run, made);
  for (const { item, apply } of changes) {
    try {
      await apply?.();
      if (apply) saveMade(run, made);
    } catch (error) {
      return [...items, { ...item, summary: undefined, ...run.explain(error) }];
    }
    const host = apply && item.part === 'hooks' && !remove && HOSTS.find(({ name }) => name === item.agent);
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
