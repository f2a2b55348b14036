import type { Run } from '../../core/index.js';
import { runProgram, temporaryFolder } from '../../system/index.js';
import type { Host } from '../init/hosts.js';
import { hookCommand, type Launch } from '../init/launcher.js';

type ProgramEnd = Awaited<ReturnType<typeof runProgram>>;

/** Text for the hook to judge. Neither is run. */
const [HARMLESS, GUARDED] = ['git status', 'tailscale down'];

/** Gives the hook two events as its host would, and says what is wrong with its answers, if anything. */
export async function faultInSamples(run: Run, host: Host, launch: Launch): Promise<string | undefined> {
  // In a home of its own, nothing is counted in the user's ledger, and no guard is switched off.
  const home = temporaryFolder(run, 'waybill-doctor-');
  const command = hookCommand(host.name, { ...launch, home, config: undefined });
  const env = { ...run.env, WAYBILL_CONFIG: undefined, WAYBILL_AUTO: undefined };
  const [hook_event_name, tool_name] = host.sample;
  const fire = (text: string): Promise<ProgramEnd> => {
    const event = { session_id: 'doctor', cwd: home, hook_event_name, tool_name, tool_input: { command: text } };
    const input = JSON.stringify(event);
    return runProgram('/bin/sh', ['-c', command], { cwd: home, env, input, timeoutMs: 30_000 });
  };

  const passed = await fire(HARMLESS);
  const isPass = host.name === 'cursor' ? passed.stdout.trim() === '{"permission":"allow"}' : passed.stdout === '';
  if (passed.code !== 0 || !isPass) return `The hook did not pass a harmless command (${endOf(passed)}).`;
  const blocked = await fire(GUARDED);
  if (blocked.code === 2 && blocked.stderr.includes('tunnel-down')) return undefined;
  return `The hook did not block a command that a guard must stop (${endOf(blocked)}).`;
}

function endOf({ timedOut, code, signal, stderr }: ProgramEnd): string {
  const said = stderr.split('\n').find((line) => /error/i.test(line)) ?? stderr.trim().split('\n')[0];
  return timedOut ? 'no answer in 30 s' : [`exit ${code ?? signal}`, said?.slice(0, 200)].filter(Boolean).join(': ');
}
