import type { GuardsTestOptions, GuardVerdictItem, Receipt } from '../../api/index.js';
import { checkStatus, invalid, runCommand } from '../../core/index.js';
import { screen } from '../../screen/index.js';
import type { Hit } from '../guard.js';
import { judge } from '../judge.js';
import { guardSettingsOf } from '../settings.js';

export function guardsTest(options: GuardsTestOptions): Promise<Receipt<GuardVerdictItem>> {
  return runCommand('guards test', { ...options, dryRun: true }, async (run) => {
    const { command, agent = run.env.WAYBILL_AGENT } = options;
    if (!command?.trim()) throw invalid('There is no command to judge.', "Quote one: waybill guards test 'git push'");
    const { hits, gated } = judge(
      { kind: 'shell', name: 'Bash', input: { command }, command },
      {
        ...run,
        settings: guardSettingsOf(await run.settings()),
        prompt: { deployDirectly: false, rooms: [] },
        agent,
        unattended: run.unattended ? 'environment' : undefined,
      },
    );
    // A verdict may quote the command. Screening it tells the redactor of any secret there.
    if (hits.length > 0) await screen(run, [{ name: 'the command', content: command }]);
    const items = [...hits.map(hitItem), ...gated.map(gateItem)];
    if (items.length === 0) items.push({ status: 'done', verdict: 'pass', summary: 'it passes' });
    return { status: checkStatus(items), items };
  });
}

function hitItem({ guard: target, effect: verdict, message, excuse }: Hit): GuardVerdictItem {
  if (verdict === 'block') return { status: 'failed', target, verdict, summary: 'blocked', message };
  const summary = verdict === 'warn' ? 'passes with a warning' : `overridden (${excuse})`;
  return { status: 'done', target, verdict, summary, message };
}

function gateItem(action: string): GuardVerdictItem {
  const message = `In an unattended run, the action ${action} waits for a person.`;
  return { status: 'needs_approval', target: 'gate', verdict: 'gated', action, message };
}
