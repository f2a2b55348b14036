import type { InitItem, InitOptions, Receipt } from '../../api/index.js';
import { backup } from '../../backup/index.js';
import { digest, makeHomeFolder, type Run, runCommand, shellWord } from '../../core/index.js';
import { passGate } from '../../delivery/index.js';
import { type Change, readMade, saveMade } from './change.js';
import { HOSTS } from './hosts.js';
import { thisLaunch } from './launcher.js';
import type { Folder } from './registration.js';

export function init(options: InitOptions = {}): Promise<Receipt<InitItem>> {
  return runCommand('init', options, async (run) => {
    const { planInstall, planRemoval } = await import('./plan.js');
    const made = readMade(run);
    const { changes, folders, next } = await (options.remove ? planRemoval : planInstall)(run, options, made);
    await askAtGate(
      run,
      changes.filter(({ apply }) => apply),
    );

    const items: InitItem[] = [];
    for (const change of changes) {
      const item = await carryOut(run, change, made);
      const isNewHook = item.part === 'hooks' && item.status === 'done' && !options.remove;
      items.push(isNewHook ? { ...item, next: HOSTS.find(({ name }) => name === item.agent)?.afterwards } : item);
      // Without its entry in the settings, the whole of an agent's folder would be backed up.
      if (item.status !== 'done' && item.status !== 'planned' && item.status !== 'unchanged') return { items };
    }
    if (!run.dryRun) items.push(...(await backUp(run, folders)));
    if (items.length === 0) return { items, status: 'unchanged', message: 'No agent was found.' };
    return { items, next: items.some(({ message }) => message) ? undefined : next };
  });
}

async function askAtGate(run: Run, changes: readonly Change[]): Promise<void> {
  if (changes.length === 0) return;
  // Asking makes the home, which must not turn the approved plan into another.
  const lines = changes.flatMap(({ item }) => (item.part === 'home' ? [] : `${item.target}: ${item.summary}`));
  const summary = lines.join('\n') || `make ${run.home}`;
  const content = digest(summary, JSON.stringify(thisLaunch(run)));
  await passGate(run, { action: 'settings', alwaysGated: true, digest: content, summary });
}

async function carryOut(run: Run, { item, apply }: Change, made: Set<string>): Promise<InitItem> {
  if (!apply || run.dryRun) return { ...item, status: apply ? 'planned' : 'unchanged' };
  try {
    makeHomeFolder(run);
    await apply();
    saveMade(run, made);
    return { ...item, status: 'done' };
  } catch (error) {
    return { ...item, summary: undefined, ...run.explain(error) };
  }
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
